package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.List;

/** Gives an unpacked ROCm from any source the layout that builds expect, and checks it. */
final class RocmTree {
    private RocmTree() {}

    static void complete(Tree tree, SourceContext context) throws IOException, InterruptedException {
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
        tree.linkIfThere("llvm", "lib/llvm");
        tree.linkIfThere("amdgcn", "lib/llvm/amdgcn");
        // The folders' former names.
        for (String headers : List.of("include/hip/", "hip/include/hip/")) {
            tree.linkIfThere(headers + "hcc_detail", headers + "amd_detail");
            tree.linkIfThere(headers + "nvcc_detail", headers + "nvidia_detail");
        }
    }
}
