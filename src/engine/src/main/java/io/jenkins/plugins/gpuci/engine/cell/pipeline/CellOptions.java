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
        @Option(shape = Shape.TEXT, help = "Only in a cell. Default: its toolchains, as in `cuda-12.1`, or else `gpu`.")
                String name,
        @Option(shape = Shape.TEXT, help = "") String cuda,
        @Option(shape = Shape.TEXT, help = "") String rocm,
        @Option(
                        shape = Shape.TEXT,
                        help =
                                "The Khronos loader's version, alone or beside `cuda` or `rocm`. Its tests lease a card that has `opencl-gpu`.")
                String opencl,
        @Option(
                        shape = Shape.NAMES,
                        perToolchain = true,
                        help =
                                "[Libraries](toolchains.md) beside the compiler, such as `cublas`. Beside `opencl`, `pocl` runs its kernels on the processor, with no card.")
                List<String> components,
        @Option(
                        shape = Shape.TEXT,
                        perToolchain = true,
                        help =
                                "[`gcc@N` or `clang@N`](libraries.md#host-compilers), for CUDA or ROCm. Default: the agent's.")
                String hostCompiler,
        @Option(
                        shape = Shape.ARCHITECTURES,
                        perToolchain = true,
                        help =
                                "In [any usual spelling](placement.md#architectures). In a single list, AMD's go to ROCm and the others to CUDA. Default: the cards that the tests could get or, with tests off, the project's own.")
                List<String> architectures,
        @Option(
                        shape = Shape.LABEL,
                        perToolchain = true,
                        help = "An [expression](labels.md) that the agent and the leased card must also match.")
                String label,
        @Option(
                        shape = Shape.LABEL,
                        perToolchain = true,
                        help =
                                "An expression for [the agents that compile](build-on.md). `label` then describes the GPU agent. A cell that leases no card runs wholly there; one with no toolchain can narrow that by a `label` of its own.")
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
        @Option(shape = Shape.VARIABLES, help = "A map of variables. A toolchain's and a lease's own win.")
                Map<String, Object> environment,
        @Option(
                        shape = Shape.COUNT,
                        fallback = "120",
                        help =
                                "Minutes for each cell, its waits for agents and cards included, unless a [cluster](clusters.md#waiting) could serve it.")
                int timeout,
        @Option(
                        shape = Shape.FLAG,
                        help =
                                "Show the cell as failed if it fails, but [leave the build's result alone](pipeline.md#cells-that-may-fail).")
                boolean allowFailure,
        @Option(shape = Shape.FLAG, fallback = "true", help = "Check out the submodules too.") boolean submodules,
        @Option(shape = Shape.CLOSURE, help = "A [hook](pipeline.md#hooks) that runs after the checkout.")
                Object beforeBuild,
        @Option(
                        shape = {Shape.FLAG, Shape.CLOSURE},
                        help =
                                "CMake, a hook in its place, or `false` for nothing to build. Default: CMake, unless there is `pytest` and none of CMake's options.")
                Object build,
        ProjectOptions cmake,
        @Option(
                        shape = {Shape.FLAG, Shape.CLOSURE},
                        fallback = "true",
                        help =
                                "CTest, a hook in its place, or `false`. With `false`, any agent will do but a Mac, or an exclusive one that `label` does not name.")
                Object test,
        @Option(
                        shape = Shape.NUMBER,
                        fallback = "1",
                        help =
                                "How many cards the tests lease. A cell with no toolchain leases none, unless it says so itself or no cell has one.")
                int gpus,
        @Option(
                        shape = Shape.FLAG,
                        fallback = "true",
                        help =
                                "Make the cell unstable if [its evidence](evidence.md) shows that it used neither its card nor its toolchain.")
                boolean requireGpuUse,
        @Option(
                        shape = {Shape.FLAG, Shape.ARGUMENTS},
                        help = "Test with [pytest](pytest.md) in place of CTest: `true`, or its arguments.")
                Object pytest,
        TestOptions ctest,
        @Option(shape = Shape.CLOSURE, help = "A hook that runs last, with no card, unless something has failed.")
                Object afterTests,
        @Option(
                        shape = Shape.PATHS,
                        help =
                                "Patterns of reports to publish. If every test in them skipped itself on a card, the build is unstable.")
                List<String> junit,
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
