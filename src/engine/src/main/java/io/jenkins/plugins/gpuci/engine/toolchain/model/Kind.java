package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.Locale;

/** What a toolchain compiles. */
public enum Kind {
    CUDA("CUDA", "CUDA_PATH"),
    ROCM("ROCm", "ROCM_PATH"),
    OPENCL("OpenCL", "OpenCL_ROOT");

    private final String displayName;
    private final String homeVariable;

    Kind(String displayName, String homeVariable) {
        this.displayName = displayName;
        this.homeVariable = homeVariable;
    }

    public static Kind parse(String text) throws GpuCiException {
        return Names.choose("toolchain", text, values(), Kind::id);
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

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
