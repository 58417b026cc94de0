package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.cell.cmake.ProjectOptions;
import io.jenkins.plugins.gpuci.engine.cell.options.Option;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One cell of {@code gpuPipeline}, with the top level's options as its defaults. */
public record CellOptions(
        @Option(
                        shape = Shape.TEXT,
                        help = "The name of a listed cell. Default: its toolchains, as in `cuda-12.1`, or else `gpu`.")
                String name,
        @Option(shape = Shape.TEXT, help = "") String cuda,
        @Option(shape = Shape.TEXT, help = "") String rocm,
        @Option(
                        shape = Shape.TEXT,
                        help =
                                "The Khronos OpenCL loader's version, alone or with `cuda` or `rocm`. The tests lease a GPU labelled `opencl-gpu`.")
                String opencl,
        @Option(
                        shape = Shape.NAMES,
                        perToolchain = true,
                        help =
                                "[Libraries](toolchains.md) to install, such as `cublas`. With `opencl`, `pocl` runs kernels on the CPU.")
                List<String> components,
        @Option(
                        shape = Shape.TEXT,
                        perToolchain = true,
                        help =
                                "The [host compiler](libraries.md#host-compilers) for CUDA or ROCm: `gcc@N` or `clang@N`. Default: the agent's.")
                String hostCompiler,
        @Option(
                        shape = Shape.ARCHITECTURES,
                        perToolchain = true,
                        help =
                                "The [architectures](placement.md#architectures) to compile for. One list can mix NVIDIA's and AMD's. Default: the GPUs that the tests could get or, with tests off, the project's own.")
                List<String> architectures,
        @Option(
                        shape = Shape.LABEL,
                        perToolchain = true,
                        help = "A [label expression](labels.md) that the agent and the leased GPU must match.")
                String label,
        @Option(
                        shape = Shape.LABEL,
                        perToolchain = true,
                        help =
                                "A label expression for [the agents that compile](build-on.md). `label` then selects the GPU agent. In a cell with no toolchain and no GPU, its own `label` narrows `buildOn`.")
                String buildOn,
        @Option(
                        shape = Shape.TEXTS,
                        help =
                                "Patterns of files that `buildOn` [need not carry](build-on.md#what-travels) to the GPU agent.")
                List<String> leaveBehind,
        @Option(
                        shape = Shape.TEXT,
                        perToolchain = true,
                        help =
                                "A container image to build and test in. Needs the Docker Pipeline plugin, so `gpu-ci run` refuses it.")
                String image,
        @Option(
                        shape = Shape.VARIABLES,
                        help = "A map of environment variables. Those that a toolchain or a lease sets override it.")
                Map<String, Object> environment,
        @Option(
                        shape = Shape.COUNT,
                        fallback = "120",
                        help =
                                "Each cell's time limit in minutes. Waits for agents and GPUs count, unless a [cluster](clusters.md#waiting) could serve the cell.")
                int timeout,
        @Option(
                        shape = Shape.FLAG,
                        help =
                                "Let the cell fail [without changing the build's result](pipeline.md#cells-that-may-fail).")
                boolean allowFailure,
        @Option(shape = Shape.FLAG, fallback = "true", help = "Check out the submodules too.") boolean submodules,
        @Option(shape = Shape.CLOSURE, help = "A [hook](pipeline.md#hooks) that runs after the checkout.")
                Object beforeBuild,
        @Option(
                        shape = {Shape.FLAG, Shape.CLOSURE},
                        help =
                                "`true` for CMake, a hook to replace it, or `false` to build nothing. Default: CMake, unless the cell has `pytest` and no CMake option.")
                Object build,
        ProjectOptions cmake,
        @Option(
                        shape = {Shape.FLAG, Shape.CLOSURE},
                        fallback = "true",
                        help =
                                "`true` for CTest, a hook to replace it, or `false` for no tests and [no need of a GPU](placement.md).")
                Object test,
        @Option(
                        shape = Shape.NUMBER,
                        fallback = "1",
                        help =
                                "How many GPUs the tests lease. A cell with no toolchain leases none [unless you ask](pipeline.md#cells).")
                int gpus,
        @Option(
                        shape = Shape.FLAG,
                        fallback = "true",
                        help =
                                "Make the cell unstable if [its evidence](evidence.md) shows that it left its GPU or its toolchain unused.")
                boolean requireGpuUse,
        @Option(
                        shape = {Shape.FLAG, Shape.ARGUMENTS},
                        help = "Test with [pytest](pytest.md) in place of CTest: `true`, or its arguments.")
                Object pytest,
        TestOptions ctest,
        @Option(shape = Shape.CLOSURE, help = "A hook that runs last, after the lease, unless something has failed.")
                Object afterTests,
        @Option(shape = Shape.PATHS, help = "Patterns of JUnit reports to publish.") List<String> junit,
        @Option(shape = Shape.TEXTS, help = "Patterns of files to archive, in a folder named after the cell.")
                List<String> artifacts) {
    /** A cell has at most one of these, and may have OpenCL beside it. */
    static final List<String> COMPILERS = List.of("cuda", "rocm");

    static final String POCL = "pocl";

    public CellOptions {
        artifacts = withoutEmpty(artifacts);
        leaveBehind = withoutEmpty(leaveBehind);
        opencl = Values.stripped(opencl);
    }

    /** To Ant, an empty pattern is every file. */
    private static List<String> withoutEmpty(List<String> patterns) {
        return new ArrayList<>(
                patterns.stream().filter(pattern -> !pattern.matches("[\\s,]*")).toList());
    }

    boolean hasCompiler() {
        return cuda != null || rocm != null;
    }

    boolean hasToolchain() {
        return hasCompiler() || opencl != null;
    }

    boolean hasPocl() {
        return opencl != null && components.contains(POCL);
    }

    /** Empty unless pytest runs its tests. */
    Optional<List<String>> pytestArguments() {
        if (pytest == null || Boolean.FALSE.equals(pytest) || Values.isClosure(test)) {
            return Optional.empty();
        }
        return Optional.of(
                pytest instanceof List<?> words
                        ? words.stream().map(String::valueOf).toList()
                        : List.of());
    }

    boolean wantsTests() {
        return !Boolean.FALSE.equals(test);
    }
}
