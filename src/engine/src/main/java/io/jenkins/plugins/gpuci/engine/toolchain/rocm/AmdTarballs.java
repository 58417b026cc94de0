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

/** ROCm from 7.10 on: one archive that holds everything for a family of cards. AMD publishes no checksum for it. */
record AmdTarballs(SourceContext context) {
    static final Version FIRST = Version.of(7, 10);
    static final Version GLIBC = Version.of(2, 28);

    private static final String PREFIX = "therock-dist-";

    /** 7.13 is spread over two of them. */
    private static final List<Server> SERVERS = List.of(
            new Server("https://repo.amd.com/rocm/tarball/", FIRST, Version.of(7, 14)),
            new Server("https://repo.amd.com/rocm/tarball-multi-arch/", Version.of(7, 13), Version.of(10)),
            new Server(
                    "https://stable.repo.amd.com/rocm/core/tarball/", Version.of(10), Version.of(Integer.MAX_VALUE)));

    private record Server(String base, Version from, Version before) {
        boolean holds(Version release) {
            return release.compareTo(from) >= 0 && release.compareTo(before) < 0;
        }
    }

    static List<String> bases() {
        return SERVERS.stream().map(Server::base).toList();
    }

    InstallPlan plan(Version release, ToolchainRequest request) throws IOException, InterruptedException {
        List<String> bases = context.mirror(Kind.ROCM).map(List::of).orElse(basesOf(release));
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

    private static List<String> basesOf(Version release) {
        return SERVERS.stream()
                .filter(server -> server.holds(release))
                .map(Server::base)
                .toList();
    }

    /** Whether archives that are installed already are for these cards. Only a tarball can fail to be. */
    static boolean cover(List<Archive> archives, List<String> architectures) {
        List<String> families = TarballFamilies.holding(architectures);
        return archives.stream()
                .map(Archive::name)
                .filter(name -> name.startsWith(PREFIX))
                .allMatch(name -> families.stream().anyMatch(family -> name.contains("-" + family + "-")));
    }
}
