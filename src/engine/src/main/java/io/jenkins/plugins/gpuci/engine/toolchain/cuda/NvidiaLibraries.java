package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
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
import java.util.Set;

/** Finds NVIDIA's archives of its separate libraries. */
record NvidiaLibraries(SourceContext context, Set<Archive> disproved) {
    private static final String SERVER = "https://developer.download.nvidia.com/compute/";

    /** The library may yet be there for another major release of CUDA. */
    static final class NotBuilt extends Unavailable {
        private static final long serialVersionUID = 1L;

        NotBuilt(String reason) {
            super(reason);
        }
    }

    static String vendorAddress(CudaLibrary library) {
        return SERVER + library.id() + "/redist/";
    }

    /** The newest release that is wanted and that is built for a major release of CUDA. */
    LibraryArchive newest(WantedLibrary wanted, int cudaMajor) throws IOException, InterruptedException {
        CudaLibrary library = wanted.library();
        String base = base(library);
        if (library == CudaLibrary.NCCL) {
            return new NcclArchives(context, cudaMajor, disproved).newest(wanted, base);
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
        return Manifest.parse(text, base, Manifest.file(release), release, context.platform(), variants)
                .components()
                .entrySet()
                .stream()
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
}
