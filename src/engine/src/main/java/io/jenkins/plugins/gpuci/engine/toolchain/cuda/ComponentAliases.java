package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import java.util.List;
import java.util.Map;

/** The other names by which people know CUDA's components: those of NVIDIA's installers and packages, and of programs. */
final class ComponentAliases {
    /** The component that holds each program that is not named after it. */
    private static final Map<String, String> PROGRAMS = Map.of(
            "compute-sanitizer", "sanitizer_api",
            "cu++filt", "cuxxfilt",
            "cuda-gdb", "gdb",
            "cuda-memcheck", "memcheck",
            "fatbinary", "nvcc",
            "ptxas", "nvcc");

    private static final Map<String, List<String>> OTHERS = Map.of(
            "compute_sanitizer", List.of("sanitizer_api"),
            "sanitizer", List.of("sanitizer_api"),
            "thrust", List.of("cccl"),
            "cub", List.of("cccl"),
            "cublaslt", List.of("cublas"),
            "nvtx3", List.of("nvtx"),
            "compiler", List.of("nvcc", "cuobjdump", "cuxxfilt", "nvprune"),
            "libraries", List.of("cublas", "cufft", "curand", "cusolver", "cusparse", "npp", "nvjpeg", "nvrtc"));

    private ComponentAliases() {}

    /** The short names of what a name stands for. Installers add the release, as in {@code libcublas-dev-12-1}. */
    static List<String> meantBy(String typed) {
        String name = typed.replaceFirst("[-_]\\d+[-.]\\d+$", "");
        String shortName = PROGRAMS.getOrDefault(name, CudaComponents.shortName(name));
        return OTHERS.getOrDefault(shortName, List.of(shortName));
    }

    static String programOf(String component) {
        return PROGRAMS.entrySet().stream()
                .filter(program -> program.getValue().equals(component))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(component);
    }
}
