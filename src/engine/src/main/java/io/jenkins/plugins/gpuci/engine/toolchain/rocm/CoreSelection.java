package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import io.jenkins.plugins.gpuci.engine.card.architecture.Release;
import io.jenkins.plugins.gpuci.engine.card.architecture.RocmReleases;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a request needs of a release from 7.14 on. An index and a toolchain in the store are held to the same rule.
 *
 * @param cards those whose kernels are needed; none for every card, since the build may then meet any
 */
record CoreSelection(Version release, List<String> components, List<String> cards) {
    /** hipBLAS's headers include these, and no package of its group says so. */
    private static final Map<String, String> ALSO_NEEDS = Map.of("blas", "hipblas-common");

    static CoreSelection of(ToolchainRequest request, Version release) {
        List<List<String>> cards = request.architectures().stream()
                .map(name -> cardsOf(name, release.minorRelease()))
                .toList();
        return new CoreSelection(
                release,
                request.components(),
                cards.contains(List.<String>of())
                        ? List.of()
                        : cards.stream().flatMap(List::stream).distinct().toList());
    }

    private static List<String> cardsOf(String architecture, Release release) {
        List<String> all = AmdTarget.parse(architecture)
                .filter(target -> !target.isPortable())
                .map(AmdTarget::processors)
                .orElse(List.of());
        List<String> published = all.stream()
                .filter(card -> RocmReleases.isPublishedFor(release, card, true))
                .toList();
        return published.isEmpty() ? all : published;
    }

    /** Why some packages are not enough, if they are not. */
    Optional<String> lackIn(Stream<String> names) {
        Set<CorePackage> all =
                names.flatMap(name -> CorePackage.parse(name).stream()).collect(Collectors.toSet());
        for (String component : components) {
            List<CorePackage> own = all.stream()
                    .filter(each -> each.group().equals(groupOf(component)))
                    .toList();
            if (own.isEmpty()) {
                return Optional.of(AmdPackages.noComponent(release, component));
            }
            List<String> lacking = (cards.isEmpty() ? List.of("") : cards)
                    .stream()
                            .filter(card -> !own.contains(new CorePackage(groupOf(component), "", card)))
                            .toList();
            if (!lacking.isEmpty() && own.stream().anyMatch(CorePackage::isOfSplitGroup)) {
                return Optional.of("ROCm " + release + " has no " + component + " for "
                        + (cards.isEmpty() ? "every card" : String.join(" or ", lacking)));
            }
        }
        return Optional.empty();
    }

    /** Each group comes whole, because a library's headers include those of the libraries below it. */
    PackageIndex.Closure closureIn(PackageIndex index) {
        PackageIndex wanted = index.only(each -> isForTheCards(each.name(), index));
        Map<String, List<String>> groups =
                wanted.names().stream().collect(Collectors.groupingBy(CoreSelection::groupOfPackage));
        List<DebianPackage> roots = Stream.concat(
                        Stream.of(ComponentGroup.RUNTIME.name()),
                        components.stream().map(CoreSelection::groupOf))
                .flatMap(group -> groups.getOrDefault(group, List.of()).stream())
                .flatMap(name -> wanted.find(name).stream())
                .toList();
        return wanted.closure(roots, chosen -> {
            String group = groupOfPackage(chosen.name());
            List<String> companions = new ArrayList<>(groups.get(group));
            companions.addAll(groups.getOrDefault(ALSO_NEEDS.get(group), List.of()));
            return companions;
        });
    }

    private boolean isForTheCards(String name, PackageIndex index) {
        return CorePackage.parse(name)
                .filter(each -> cards.isEmpty()
                        || (each.isForOneCard()
                                ? cards.contains(each.card())
                                : index.names().stream().noneMatch(other -> other.startsWith(name + "-gfx"))))
                .isPresent();
    }

    private static String groupOfPackage(String name) {
        return CorePackage.parse(name).orElseThrow().group();
    }

    /** A group that is newer than the table goes by its own name. */
    private static String groupOf(String component) {
        return ComponentGroup.of(component).map(ComponentGroup::name).orElse(ComponentGroup.bare(component));
    }
}
