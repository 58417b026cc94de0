package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacked;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.NotFound;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * CUDA from the archives that NVIDIA publishes for each component.
 *
 * @param disproved NCCL's archives that are not as their manifests say
 */
record NvidiaRedistributables(Set<Archive> disproved) implements InstallPlan.Provider {
    static final String BASE = "https://developer.download.nvidia.com/compute/cuda/redist/";

    @Override
    public InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException {
        String base = context.mirror(Kind.CUDA).orElse(BASE);
        Version wanted = request.wanted();
        List<Version> matching = wanted.isExact()
                ? List.of(wanted)
                : ReleaseListing.matching(wanted, ReleaseListing.listed(context, base, Manifest.NAME), base);
        Unavailable failure = null;
        for (Version release : ReleaseListing.newestOfEachMajor(CudaFamily.supporting(matching, request))) {
            List<LibraryArchive> libraries = new ArrayList<>();
            try {
                for (WantedLibrary library : WantedLibrary.in(request)) {
                    libraries.add(new NvidiaLibraries(context, disproved).newest(library, release.part(0)));
                }
            } catch (NvidiaLibraries.NotBuilt e) {
                failure = Objects.requireNonNullElse(failure, e);
                continue;
            }
            return plan(release, libraries, request, base, context);
        }
        throw Objects.requireNonNull(failure);
    }

    /** NCCL's manifests for two releases of CUDA can give one path, where only one of their archives can be. */
    @Override
    public Optional<InstallPlan.Provider> avoiding(Archive wrong) {
        Set<Archive> more = new HashSet<>(disproved);
        return wrong.name().startsWith(CudaLibrary.NCCL.id() + "-") && more.add(wrong)
                ? Optional.of(new NvidiaRedistributables(more))
                : Optional.empty();
    }

    private static InstallPlan plan(
            Version release,
            List<LibraryArchive> libraries,
            ToolchainRequest request,
            String base,
            SourceContext context)
            throws IOException, InterruptedException {
        String text;
        try {
            text = context.indexes().read(Manifest.url(base, release));
        } catch (NotFound e) {
            throw ReleaseListing.withAlternatives(
                    e, request.wanted(), () -> ReleaseListing.listed(context, base, Manifest.NAME));
        }
        Map<String, Archive> selected =
                Manifest.parse(text, base, release, context.platform()).select(CudaComponents.named(request));
        List<Tree.PathMapping> placements =
                new ArrayList<>(Collections.nCopies(selected.size(), NvidiaRedistributables::place));
        for (LibraryArchive library : libraries) {
            selected.put(library.library().at(library.release()), library.archive());
            placements.add(library::place);
        }
        return new InstallPlan(release, List.copyOf(selected.keySet()), List.copyOf(selected.values()), site -> {
            List<Unpacked> contents = site.cache().unpack(site.archives());
            for (int i = 0; i < contents.size(); i++) {
                site.tree().add(contents.get(i), placements.get(i));
            }
            CudaFamily.complete(site.tree(), request, context.platform());
        });
    }

    /** CMake's Visual Studio generator looks for the MSBuild files where NVIDIA's installer puts them. */
    private static Optional<String> place(String path) {
        return Tree.PathMapping.WITHOUT_TOP_FOLDER
                .place(path)
                .map(inner -> inner.startsWith("visual_studio_integration/") ? "extras/" + inner : inner);
    }
}
