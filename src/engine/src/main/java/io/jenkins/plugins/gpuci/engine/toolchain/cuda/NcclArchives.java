package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.FileNameSearch;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds NVIDIA's archive of NCCL for one major release of CUDA. From 2.29.2 there is a manifest for each CUDA. Older
 * releases have no published checksum, so the archives that an administrator has pinned stand in for an index.
 *
 * @param disproved archives that the server turned out not to have as their manifests describe them
 */
record NcclArchives(SourceContext context, int cudaMajor, Set<Archive> disproved) {
    static final String OLD_RELEASES = "https://developer.download.nvidia.com/compute/redist/nccl/";

    private static final String RELEASE = "(\\d{1,3}\\.\\d{1,3}\\.\\d{1,3})";

    private record Named(Version release, String file) {}

    /** A pinned archive comes first, being the administrator's choice. */
    LibraryArchive newest(WantedLibrary wanted, String base) throws IOException, InterruptedException {
        Platform platform = context.platform();
        if (platform.os() != Os.LINUX || platform == Platform.LINUX_AARCH64) {
            throw new Unavailable("there is no NCCL for " + platform.id());
        }
        String ending = "_" + (platform.isArm() ? "aarch64" : "x86_64") + ".txz";
        Optional<Named> pinned = newestFirst(
                        String.join("\n", context.settings().checksums().keySet()),
                        "(?m)^nccl_" + RELEASE + "-\\d+\\+cuda" + cudaMajor + "\\.\\d+" + Pattern.quote(ending) + "$",
                        wanted)
                .stream()
                .findFirst();
        if (pinned.isPresent()) {
            String url = context.mirror(CudaLibrary.NCCL).orElse(OLD_RELEASES) + "v"
                    + pinned.get().release() + "/" + pinned.get().file();
            return found(pinned.get(), context.indexes().describe(url));
        }
        // Even an exact release needs the listing, since a manifest's name has the minor release of CUDA.
        String listing = new FileNameSearch(context.indexes()).text(base).orElse("");
        for (Named manifest :
                newestFirst(listing, "redistrib_" + RELEASE + "-cuda" + cudaMajor + "\\.\\d+\\.json", wanted)) {
            String text = context.indexes().read(base + manifest.file());
            Archive archive = Manifest.parse(text, base, manifest.file(), manifest.release(), platform, variants())
                    .components()
                    .get(CudaLibrary.NCCL.id());
            if (archive != null && !disproved.contains(archive)) {
                return found(manifest, archive);
            }
        }
        throw new NvidiaLibraries.NotBuilt(base + " lists no manifest of " + wanted + " for CUDA " + cudaMajor
                + ", and NVIDIA publishes no checksum before 2.29.2: add conda-forge to the sources, or pin that of an"
                + " archive named like nccl_X.Y.Z-1+cuda" + cudaMajor + ".N" + ending);
    }

    private List<String> variants() {
        return List.of("/cuda" + cudaMajor, Manifest.UNSPLIT);
    }

    private LibraryArchive found(Named named, Archive archive) {
        return new LibraryArchive(CudaLibrary.NCCL, named.release(), archive, cudaMajor);
    }

    private static List<Named> newestFirst(String names, String regex, WantedLibrary wanted) {
        return Pattern.compile(regex)
                .matcher(names)
                .results()
                .map(name -> new Named(Version.leading(name.group(1)).orElseThrow(), name.group()))
                .filter(named -> wanted.includes(named.release()))
                .distinct()
                .sorted(Comparator.comparing(Named::release)
                        .thenComparing(Named::file)
                        .reversed())
                .toList();
    }
}
