package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Context;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** ROCm from 7.10 on: one archive that holds everything for a family of cards. AMD publishes no checksum for it. */
record AmdTarballs(Context context) {
    static final Version FIRST = Version.of(7, 10);
    private static final Version FIRST_FOR_ALL_CARDS = Version.of(7, 13);

    /** By the first release that each holds. */
    static final NavigableMap<Version, String> BASES = Collections.unmodifiableNavigableMap(new TreeMap<>(Map.of(
            FIRST,
            "https://repo.amd.com/rocm/tarball/",
            FIRST_FOR_ALL_CARDS,
            "https://repo.amd.com/rocm/tarball-multi-arch/",
            Version.of(10),
            "https://stable.repo.amd.com/rocm/core/tarball/")));

    private static final String PREFIX = "therock-dist-";
    private static final String ALL_CARDS = "multiarch";

    Plan plan(Version release, ToolchainRequest request) throws IOException, InterruptedException {
        String base = context.mirror(Kind.ROCM).orElse(BASES.floorEntry(release).getValue());
        List<String> families = families(request.architectures());
        List<String> candidates = new ArrayList<>(families.size() == 1 ? families : List.of());
        candidates.add(ALL_CARDS);
        for (String family : candidates) {
            String url = base + PREFIX + context.platform().os().id() + "-" + family + "-" + release + ".tar.gz";
            Optional<Archive> tarball = context.indexes().describe(url);
            if (tarball.isPresent()) {
                return new Plan(release, List.of(), List.of(tarball.get()), site -> {
                    site.overlay(Tree.Placement.AS_IS);

                    RocmTree.complete(site.tree(), context);
                });
            }
        }
        throw new AmdReleases.Unsuitable(base + " has no tarball of ROCm " + release + " for "
                + String.join(" or ", candidates)
                + (families.size() == 1 ? "" : "; name the architectures of one family of cards, such as gfx942"));
    }

    /** Whether archives that are installed already are for these cards. Only a tarball can fail to be. */
    static boolean cover(List<Archive> archives, List<String> architectures) {
        return archives.stream()
                .map(Archive::name)
                .filter(name -> name.startsWith(PREFIX) && !name.contains(ALL_CARDS))
                .allMatch(name -> !architectures.isEmpty()
                        && families(architectures).stream().allMatch(family -> name.contains("-" + family + "-")));
    }

    private static List<String> families(List<String> architectures) {
        return architectures.stream()
                .map(card -> card.replaceFirst("^gfx94\\w$", "gfx94X-dcgpu")
                        .replaceFirst("^gfx950$", "gfx950-dcgpu")
                        .replaceFirst("^gfx(110|120)\\w$", "gfx$1X-all"))
                .distinct()
                .toList();
    }
}
