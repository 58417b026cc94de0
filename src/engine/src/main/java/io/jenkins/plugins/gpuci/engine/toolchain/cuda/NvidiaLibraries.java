package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds NVIDIA's archives of its separate libraries. */
record NvidiaLibraries(SourceContext context) {
    private static final String SERVER = "https://developer.download.nvidia.com/compute/";

    /** The library may yet be there for another major release of CUDA. */
    static final class NotBuilt extends Unavailable {
        private static final long serialVersionUID = 1L;

        NotBuilt(String reason) {
            super(reason);
        }
    }

    static String vendorAddress(CudaLibrary library) {
        return SERVER + (library == CudaLibrary.NCCL ? "redist/nccl/" : library.id() + "/redist/");
    }

    /** The newest release that is wanted and that is built for a major release of CUDA. */
    LibraryArchive newest(WantedLibrary wanted, int cudaMajor) throws IOException, InterruptedException {
        CudaLibrary library = wanted.library();
        String base = base(library);
        if (library == CudaLibrary.NCCL) {
            return newestPinnedNccl(wanted, base, cudaMajor);
        }
        Collection<Version> releases = wanted.version().isExact()
                ? List.of(wanted.version())
                : ReleaseListing.listed(context, base, Manifest.NAME);
        List<Version> newestFirst =
                releases.stream().sorted(Comparator.reverseOrder()).toList();
        for (Version release : newestFirst.stream().filter(wanted::includes).toList()) {
            Optional<Archive> archive = archive(library, base, release, cudaMajor);
            if (archive.isPresent()) {
                return new LibraryArchive(library, release, archive.get(), cudaMajor);
            }
        }
        throw new NotBuilt("it has no " + wanted + " for CUDA " + cudaMajor + " on "
                + context.platform().id()
                + (wanted.version().isExact()
                        ? ""
                        : ", among its releases from " + newestFirst.get(newestFirst.size() - 1) + " to "
                                + newestFirst.get(0)));
    }

    private Optional<Archive> archive(CudaLibrary library, String base, Version release, int cudaMajor)
            throws IOException, InterruptedException {
        String text = context.indexes().read(Manifest.url(base, release));
        List<String> variants = library.unsplitArchiveServes(cudaMajor)
                ? List.of("/cuda" + cudaMajor, Manifest.UNSPLIT)
                : List.of("/cuda" + cudaMajor);
        return Manifest.parse(text, base, release, context.platform(), variants).components().entrySet().stream()
                .filter(component -> CudaLibrary.named(component.getKey()).equals(Optional.of(library)))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Whoever mirrors CUDA wants nothing fetched from NVIDIA. */
    private String base(CudaLibrary library) throws Unavailable {
        if (context.mirror(library).isEmpty() && context.mirror(Kind.CUDA).isPresent()) {
            throw new Unavailable("CUDA has a mirror and " + library.displayName() + " has none: add one of the kind "
                    + library.id() + ", for " + vendorAddress(library));
        }
        return context.mirror(library).orElse(vendorAddress(library));
    }

    /** NVIDIA publishes no checksums for NCCL, so the archives that an administrator has pinned stand in for its index. */
    private LibraryArchive newestPinnedNccl(WantedLibrary wanted, String base, int cudaMajor)
            throws IOException, InterruptedException {
        if (context.platform().os() != Os.LINUX || context.platform() == Platform.LINUX_AARCH64) {
            throw new Unavailable("there is no NCCL for " + context.platform().id());
        }
        String ending = "_" + (context.platform().isArm() ? "aarch64" : "x86_64") + ".txz";
        Pattern name = Pattern.compile(
                "nccl_(\\d{1,3}\\.\\d{1,3}\\.\\d{1,3})-\\d+\\+cuda" + cudaMajor + "\\.\\d+" + Pattern.quote(ending));
        TreeMap<Version, String> pinned = new TreeMap<>();
        context.settings().checksums().keySet().stream()
                .map(name::matcher)
                .filter(Matcher::matches)
                .forEach(match -> pinned.put(Version.leading(match.group(1)).orElseThrow(), match.group()));
        Version release = pinned.descendingKeySet().stream()
                .filter(wanted::includes)
                .findFirst()
                .orElseThrow(() -> new NotBuilt("NVIDIA publishes no checksum of " + wanted
                        + ": add conda-forge to the sources, or pin that of an archive named like nccl_X.Y.Z-1+cuda"
                        + cudaMajor + ".N" + ending));
        Archive archive = context.indexes().describe(base + "v" + release + "/" + pinned.get(release));
        return new LibraryArchive(CudaLibrary.NCCL, release, archive, cudaMajor);
    }
}
