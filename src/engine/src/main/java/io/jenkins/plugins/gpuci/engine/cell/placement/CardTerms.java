package io.jenkins.plugins.gpuci.engine.cell.placement;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import io.jenkins.plugins.gpuci.engine.card.architecture.CudaReleases;
import io.jenkins.plugins.gpuci.engine.card.architecture.Release;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What labels can say of the cards that run a workload. */
record CardTerms(Workload workload) {
    Vendor vendor() {
        return workload.vendor().vocabulary().vendor();
    }

    /** What any such card has, and a cloud's template must declare. */
    LabelExpression broad() {
        Stream<String> labels = workload.kind() == Kind.CUDA
                ? cudaLabel().stream()
                : workload.targets().stream()
                        .filter(target -> !workload.followsCards())
                        .flatMap(target -> ((AmdTarget) target).processors().stream());
        return Terms.and(Terms.has(vendor().id()), Terms.anyOf(labels));
    }

    /** What a release of CUDA asks of any card, if one of these falls short of it. */
    Optional<String> leastUnmetBy(List<Card> cards) {
        return cudaLabel()
                .filter(label -> cards.stream()
                        .filter(card -> card.vendor() == vendor())
                        .anyMatch(card -> workload.vendor().labels(card).noneMatch(label::equals)))
                .map(label -> workload.version().part(0))
                .flatMap(CardTerms::leastFor);
    }

    private static Optional<String> leastFor(int major) {
        Stream<Integer> capabilities = CudaReleases.capabilities().stream()
                .filter(capability -> CudaReleases.canTarget(new Release(major, 0), capability));
        return CudaReleases.minimumDriver(major)
                .map(driver -> "CUDA " + major + " needs at least driver " + driver + " and sm_"
                        + capabilities.findFirst().orElseThrow() + ".");
    }

    private Optional<String> cudaLabel() {
        return workload.kind() == Kind.CUDA && workload.isPinned()
                ? Optional.of("runs-cuda-" + workload.version().part(0))
                : Optional.empty();
    }

    /** Passes over a template that declares only cards of the wrong architecture, but not one that declares none. */
    Optional<LabelExpression> notOnlyWrongCards(Stream<String> seenInFleet) {
        Map<Boolean, List<String>> byFit = archs(seenInFleet).collect(Collectors.partitioningBy(workload::runsOn));
        return Terms.anyOf(byFit.get(false).stream())
                .map(LabelExpression::negated)
                .map(noWrong -> Terms.anyOf(byFit.get(true).stream())
                        .<LabelExpression>map(right -> new LabelExpression.Or(right, noWrong))
                        .orElse(noWrong));
    }

    /** The architectures of the cards that can run it, given a driver that is new enough. */
    List<String> runnable(Stream<String> seenInFleet) {
        return archs(seenInFleet).distinct().filter(workload::runsOn).toList();
    }

    private Stream<String> archs(Stream<String> seenInFleet) {
        return Stream.concat(workload.vendor().knownTargets().stream(), seenInFleet);
    }
}
