package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.util.List;

/** What a toolchain compiles. */
public enum Kind implements MirrorKind {
    CUDA("CUDA", "CUDA_PATH"),
    ROCM("ROCm", "ROCM_PATH"),
    OPENCL("OpenCL", "OpenCL_ROOT"),
    GCC("GCC", "GPU_CI_GCC_HOME"),
    CLANG("Clang", "GPU_CI_CLANG_HOME"),
    CCACHE("ccache", "GPU_CI_CCACHE_HOME");

    /** What a build asks for by kind. The others come with them, unasked. */
    public static final List<Kind> SDKS = List.of(CUDA, ROCM, OPENCL);

    private final String displayName;
    private final String homeVariable;

    Kind(String displayName, String homeVariable) {
        this.displayName = displayName;
        this.homeVariable = homeVariable;
    }

    public static Kind parse(String text) throws GpuCiException {
        return Names.choose("toolchain", text, SDKS.toArray(Kind[]::new), Kind::id);
    }

    @Override
    public Kind toolchain() {
        return this;
    }

    @Override
    public String displayName() {
        return displayName;
    }

    public String homeVariable() {
        return homeVariable;
    }

    public String versionVariable() {
        return "GPU_CI_" + name() + "_VERSION";
    }
}
