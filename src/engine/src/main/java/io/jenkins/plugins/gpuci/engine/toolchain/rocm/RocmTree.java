package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Context;
import java.io.IOException;
import java.util.Map;

/** Does for an unpacked ROCm what its packages' install scripts would have done. */
final class RocmTree {
    private RocmTree() {}

    static void complete(Tree tree, Context context) throws IOException, InterruptedException {
        if (context.platform().os() == Os.LINUX) {
            link(tree);
        }
        tree.finish();
        if (!RocmFamily.hasCompiler(tree.root())) {
            throw new GpuCiException("The ROCm archives hold no bin/hipcc. Check the mirror's copies.");
        }
        new HostLibraries(context.host()).markIfLacking(tree);
    }

    private static void link(Tree tree) {
        // Before 5.2, HIP had a prefix of its own.
        if (tree.has("hip/bin/hipcc")) {
            tree.linkEach("bin", "hip/bin", ".*");
            tree.linkEach("include", "hip/include", ".*");
            tree.linkEach("lib", "hip/lib", "lib.*");
            tree.linkEach("lib/cmake", "hip/lib/cmake", ".*");
        }
        Map.of(
                        "llvm", "lib/llvm",
                        "amdgcn", "lib/llvm/amdgcn",
                        "include/hip/hcc_detail", "include/hip/amd_detail",
                        "include/hip/nvcc_detail", "include/hip/nvidia_detail")
                .forEach((link, target) -> {
                    if (tree.has(target)) {
                        tree.link(link, target);
                    }
                });
    }
}
