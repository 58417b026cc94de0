package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.ccache.CcacheFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.compiler.CompilerFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.cuda.CudaFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.opencl.OpenClFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.rocm.RocmFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.source.EnvironmentBuilder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ToolchainFamily;
import java.nio.file.Path;

/** Finds the code for a kind of toolchain. */
final class Families {
    private Families() {}

    static ToolchainFamily of(Kind kind) {
        return switch (kind) {
            case CUDA -> new CudaFamily();
            case ROCM -> new RocmFamily();
            case OPENCL -> new OpenClFamily();
            case GCC, CLANG -> new CompilerFamily();
            case CCACHE -> new CcacheFamily();
        };
    }

    static Environment environment(Kind kind, Path home, Version release, Os os) {
        EnvironmentBuilder variables = new EnvironmentBuilder(kind, os, home, release);
        of(kind).describe(home, release, variables);
        return variables.environment();
    }
}
