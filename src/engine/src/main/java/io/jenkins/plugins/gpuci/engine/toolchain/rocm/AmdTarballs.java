package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.FileNameSearch;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * ROCm from 7.10 on, where there is no apt index: one archive that holds everything for a family of cards. AMD publishes
 * no checksum for it.
 */
record AmdTarballs(SourceContext context) {
    static final Version FIRST = Version.of(7, 10);
    static final Version GLIBC = Version.of(2, 28);

    private static final String PREFIX = "therock-dist-";

    /** The folders that could hold a release that a version includes. */
    List<String> bases(Version wanted) {
        return AmdFolder.TARBALLS.stream()
                .filter(folder -> folder.mayHold(wanted))
                .map(folder -> context.mirror(Kind.ROCM).orElse(folder.url()))
                .distinct()
                .toList();
    }

    InstallPlan plan(Version release, ToolchainRequest request) throws IOException, InterruptedException {
        for (String component : request.components()) {
            if (ComponentGroup.of(component).isEmpty()) {
                throw new AmdReleases.Unsuitable(AmdPackages.noComponent(release, component));
            }
        }
        List<String> bases = bases(release);
        List<String> families = TarballFamilies.holding(request.architectures());
        FileNameSearch search = new FileNameSearch(context.indexes());
        for (String family : families) {
            String name = PREFIX + context.platform().os().id() + "-" + family + "-" + release + ".tar.gz";
            for (String base : bases) {
                Optional<Archive> tarball = search.archive(base + name);
                if (tarball.isPresent()) {
                    return new InstallPlan(release, List.of(), List.of(tarball.get()), site -> {
                        site.overlay(Tree.PathMapping.AS_IS);
                        RocmTree.complete(site.tree(), context);
                    });
                }
            }
        }
        String advice = families.size() > 1 ? "" : "; name the architectures of one family of cards, such as gfx942";
        throw AmdReleases.absent(
                "there is no tarball of ROCm " + release + " for " + String.join(" or ", families) + " at "
                        + String.join(" or ", bases) + advice,
                search,
                context);
    }

    static boolean isTarball(Archive archive) {
        return archive.name().startsWith(PREFIX);
    }

    static boolean covers(Archive tarball, List<String> architectures) {
        return TarballFamilies.holding(architectures).stream()
                .anyMatch(family -> tarball.name().contains("-" + family + "-"));
    }
}
