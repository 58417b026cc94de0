package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that CMake found the toolchains that the build names, and no others in their place. */
record FoundToolchains(CmakeCache cache, BuildSite site) {
    private static final Map<Kind, List<String>> PARTS = Map.of(
            Kind.CUDA, List.of("CMAKE_CUDA_COMPILER", "CUDAToolkit_BIN_DIR", "CUDA_TOOLKIT_ROOT_DIR"),
            Kind.ROCM,
                    List.of("CMAKE_HIP_COMPILER", "CMAKE_HIP_COMPILER_ROCM_ROOT", "hip_DIR", "HIP_DIR", "hip-lang_DIR"),
            Kind.OPENCL, List.of("OpenCL_INCLUDE_DIR", "OpenCL_LIBRARY"));

    void check() throws IOException {
        for (Kind kind : Kind.SDKS) {
            Optional<BuildSite.Enclosing> wanted = site.toolchain(kind);
            if (wanted.isPresent()) {
                for (String variable : partsOf(kind)) {
                    check(wanted.get(), variable);
                }
            }
        }
    }

    private void check(BuildSite.Enclosing wanted, String variable) throws IOException {
        Optional<String> found = cache.get(variable);
        // Clang and wrapper scripts live elsewhere, and are judged by the toolkit that they compile with.
        Optional<String> toolkit = cache.get(variable + "_TOOLKIT_ROOT");
        if (found.isEmpty() || isIn(wanted, found.get()) || (toolkit.isPresent() && isIn(wanted, toolkit.get()))) {
            return;
        }
        String version = cache.get(variable + "_VERSION")
                .map(number -> " (" + number + ")")
                .orElse("");
        String remedy = variable.equals("CMAKE_CUDA_COMPILER")
                ? "if that only sets CMake's cache, override it with definitions: ['CMAKE_CUDA_COMPILER:FILEPATH': 'nvcc']"
                : "add the component that provides it";
        throw new GpuCiException("CMake's " + variable + " is " + found.get() + version + ", which is no part of "
                + wanted + ". Take that path out of the preset, toolchain file or CMakeLists.txt that names it, or "
                + remedy + ".");
    }

    private List<String> partsOf(Kind kind) {
        if (kind != Kind.ROCM) {
            return PARTS.get(kind);
        }
        boolean hipOverCuda = cache.get("CMAKE_HIP_COMPILER_ID").equals(Optional.of("NVIDIA"));
        // A library or a host compiler from another ROCm brings that release's runtime with it.
        Stream<String> fromAnyRocm = cache.variables().keySet().stream()
                .filter(name -> name.matches(".*_DIR|CMAKE_(C|CXX)_COMPILER"))
                .filter(name ->
                        cache.get(name).filter(FoundToolchains::isInSomeRocm).isPresent());
        return Stream.concat(PARTS.get(kind).stream(), fromAnyRocm)
                .filter(name -> !(hipOverCuda && name.equals("CMAKE_HIP_COMPILER")))
                .toList();
    }

    /** java.io.File, because a cache holds values that Path refuses to parse. */
    private static boolean isInSomeRocm(String path) {
        return new File(path).isAbsolute()
                && Stream.iterate(new File(path), Objects::nonNull, File::getParentFile)
                        .anyMatch(folder -> new File(folder, ".info/version").isFile());
    }

    private static boolean isIn(BuildSite.Enclosing toolchain, String path) throws IOException {
        File home = new File(toolchain.home());
        File found = new File(path);
        return found.toPath().normalize().startsWith(home.toPath().normalize())
                || found.getCanonicalFile()
                        .toPath()
                        .startsWith(home.getCanonicalFile().toPath());
    }
}
