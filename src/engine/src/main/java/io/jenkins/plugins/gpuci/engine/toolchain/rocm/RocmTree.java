package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import java.io.IOException;
import java.util.List;

/** Gives an unpacked ROCm from any source the layout that builds expect, and checks it. */
final class RocmTree {
    private static final String COMPILERS = "amdclang(\\+\\+|-cl|-cpp)?|amdflang|amdlld|offload-arch";

    private RocmTree() {}

    static void complete(Tree tree, SourceContext context) throws IOException, InterruptedException {
        if (context.platform().os() == Os.LINUX) {
            link(tree);
        }
        tree.finish();
        if (!RocmFamily.hasCompiler(tree.root())) {
            throw new GpuCiException(
                    "The ROCm archives hold neither bin/hipcc nor bin/amdclang++ with HIP's headers. Check the mirror's copies.");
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

    /** The links that AMD's apt packages do not hold, because their {@code postinst} scripts make them. */
    static void addPostinstLinks(Tree tree) {
        // The compiler moved below lib in 6.0.
        for (String folder : List.of("llvm/bin", "lib/llvm/bin")) {
            tree.linkEach("bin", folder, COMPILERS);
        }
        if (tree.has("hip/bin/hipcc")) {
            fromOwnPrefixes(tree);
        } else {
            for (String project : List.of("hip", "hip-lang", "hiprtc")) {
                tree.linkEach("hip/lib/cmake/" + project, "lib/cmake/" + project, project + "-targets.*");
            }
        }
        tree.linkIfThere("hsa/include/hsa", "include/hsa");
    }

    /** Before 5.2, each project had a prefix of its own. */
    private static void fromOwnPrefixes(Tree tree) {
        tree.linkEach("bin", "hip/bin", ".*");
        tree.linkEach("include", "hip/include", ".*");
        tree.linkEach("lib", "hip/lib", "(?!cmake$).*");
        tree.linkEach("lib/cmake", "hip/lib/cmake", ".*");
        // In place of their entries in ld.so.conf.d.
        for (String folder : List.of("opencl/lib", "rocm_smi/lib")) {
            tree.linkEach("lib", folder, "lib.*");
        }
    }
}
