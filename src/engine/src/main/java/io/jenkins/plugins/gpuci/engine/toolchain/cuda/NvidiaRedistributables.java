package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Context;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Plan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Provider;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Releases;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** CUDA from the archives that NVIDIA publishes for each component. */
final class NvidiaRedistributables implements Provider {
    static final String BASE = "https://developer.download.nvidia.com/compute/cuda/redist/";
    private static final Pattern MANIFEST = Pattern.compile("redistrib_(\\d+\\.\\d+\\.\\d+)\\.json");

    @Override
    public Plan plan(ToolchainRequest request, Context context) throws IOException, InterruptedException {
        String base = context.mirror(Kind.CUDA).orElse(BASE);
        Version wanted = request.wanted();
        List<Version> matching = wanted.isExact()
                ? List.of(wanted)
                : Releases.matching(wanted, Releases.listed(context, base, MANIFEST));
        Version release = CudaArchitectures.supporting(matching, request).get(0);
        String text = context.indexes().read(Manifest.url(base, release));
        Map<String, Archive> selected =
                Manifest.parse(text, base, release, context.platform()).select(CudaComponents.named(request));
        return new Plan(release, List.copyOf(selected.keySet()), List.copyOf(selected.values()), site -> {
            site.overlay(NvidiaRedistributables::place);
            CudaFamily.complete(site.tree(), context.platform());
        });
    }

    /** CMake's Visual Studio generator looks for the MSBuild files where NVIDIA's installer puts them. */
    private static Optional<String> place(String path) {
        return Tree.Placement.WITHOUT_TOP_FOLDER
                .place(path)
                .map(inner -> inner.startsWith("visual_studio_integration/") ? "extras/" + inner : inner);
    }
}
