package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** CUDA's components by their short names: {@code cublas} for {@code libcublas}, {@code nvrtc} for {@code cuda_nvrtc}. */
final class CudaComponents {
    static final List<String> REQUIRED = List.of("nvcc", "cudart", "cccl");

    /** Parts of the compiler that only some releases or platforms ship apart. */
    static final List<String> WHERE_SEPARATE = List.of("crt", "nvvm", "culibos", "visual_studio_integration");

    /** What a component needs, in the releases that have it. */
    private static final Map<String, List<String>> NEEDS = Map.of(
            "cusolver", List.of("cublas", "cusparse", "nvjitlink"),
            "cusparse", List.of("nvjitlink"),
            "cuobjdump", List.of("nvdisasm"));

    /** The header that shows a component, where that is not named after it. */
    private static final Map<String, String> HEADERS = Map.of(
            "cusolver", "cusolverDn.h",
            "nvjitlink", "nvJitLink.h",
            "nvfatbin", "nvFatbin.h",
            "nvptxcompiler", "nvPTXCompiler.h",
            "nvtx", "nvtx3",
            "opencl", "CL",
            "profiler_api", "cuda_profiler_api.h");

    /** The component that holds each program that is not named after it. */
    private static final Map<String, String> PROGRAMS = Map.of(
            "compute-sanitizer", "sanitizer_api",
            "cu++filt", "cuxxfilt",
            "cuda-gdb", "gdb",
            "cuda-memcheck", "memcheck",
            "fatbinary", "nvcc",
            "ptxas", "nvcc");

    /** The other names that NVIDIA's installers and packages use. */
    private static final Map<String, List<String>> OTHERS = Map.of(
            "compute_sanitizer", List.of("sanitizer_api"),
            "sanitizer", List.of("sanitizer_api"),
            "thrust", List.of("cccl"),
            "cub", List.of("cccl"),
            "cublaslt", List.of("cublas"),
            "nvtx3", List.of("nvtx"),
            "compiler", List.of("nvcc", "cuobjdump", "cuxxfilt", "nvprune"),
            "libraries", List.of("cublas", "cufft", "curand", "cusolver", "cusparse", "npp", "nvjpeg", "nvrtc"));

    private CudaComponents() {}

    static String shortName(String name) {
        String bare = name.replace('-', '_').replaceFirst("^(cuda_|lib)", "").replaceFirst("_dev(el)?$", "");
        // The stub of the driver's library comes with the runtime.
        return bare.equals("driver") ? "cudart" : bare;
    }

    /** The toolkit's own components that a request names, or that its libraries need. */
    static List<String> named(ToolchainRequest request) {
        Stream<String> typed = request.components().stream()
                .filter(name -> CudaLibrary.among(List.of(name)).isEmpty())
                .flatMap(name -> meantBy(name).stream());
        return Stream.concat(typed, request.libraries().keySet().stream().flatMap(library -> library.needs().stream()))
                .filter(name -> !REQUIRED.contains(name))
                .distinct()
                .sorted()
                .toList();
    }

    static List<String> neededBy(List<String> components) {
        return components.stream()
                .flatMap(name -> NEEDS.getOrDefault(name, List.of()).stream())
                .distinct()
                .toList();
    }

    static boolean isIn(Path home, String name) {
        String program = programOf(name);
        return REQUIRED.contains(name)
                || PreinstalledFinder.hasAny(
                        home,
                        "include/" + HEADERS.getOrDefault(name, name + ".h"),
                        "lib64/lib" + name + ".a",
                        "bin/" + program,
                        "bin/" + program + ".exe",
                        program,
                        "extras/" + name,
                        "extras/" + name.toUpperCase(Locale.ROOT));
    }

    /** The short names of what a name stands for. Installers add the release, as in {@code libcublas-dev-12-1}. */
    private static List<String> meantBy(String typed) {
        String name = typed.replaceFirst("[-_]\\d+[-.]\\d+$", "");
        String shortName = PROGRAMS.getOrDefault(name, shortName(name));
        return OTHERS.getOrDefault(shortName, List.of(shortName));
    }

    private static String programOf(String component) {
        return PROGRAMS.entrySet().stream()
                .filter(program -> program.getValue().equals(component))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(component);
    }
}
