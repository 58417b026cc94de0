package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import java.util.List;

/** The links that AMD's apt packages do not hold, because their {@code postinst} scripts make them. */
final class PostinstLinks {
    private static final String COMPILERS = "amdclang(\\+\\+|-cl|-cpp)?|amdflang|amdlld|offload-arch";

    private PostinstLinks() {}

    static void addTo(Tree tree) {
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
