package io.jenkins.plugins.gpuci.engine.cell.cmake;

import static io.jenkins.plugins.gpuci.engine.cell.options.Option.NOT_OFFERED;

import io.jenkins.plugins.gpuci.engine.cell.options.Option;
import io.jenkins.plugins.gpuci.engine.cell.options.Shape;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** The options of {@code cmakeProject}, most of which are a cell's too. */
public record ProjectOptions(
        @Option(shape = Shape.PATH, fallback = ".", help = "The folder of `CMakeLists.txt`.") String source,
        @Option(
                        shape = Shape.PATH,
                        fallback = "build",
                        inCell = NOT_OFFERED,
                        help = "The build folder, even if a preset names another.")
                String build,
        @Option(
                        shape = Shape.DEFINITIONS,
                        perToolchain = true,
                        help =
                                "A map of CMake variables. `true` and `false` become ON and OFF, a list is joined with semicolons, and `null` omits the variable. These override other options.")
                Map<String, Object> definitions,
        @Option(shape = Shape.TEXT, perToolchain = true, help = "A configure [preset](cmake.md#presets).")
                String preset,
        @Option(
                        shape = Shape.TEXT,
                        perToolchain = true,
                        help = "A build preset. Default: the one named as `preset`, if there is one.")
                String buildPreset,
        @Option(
                        shape = Shape.FLAG,
                        inCell = NOT_OFFERED,
                        help = "Build in the preset's `binaryDir`, if that is inside the current folder.")
                boolean presetFolder,
        @Option(shape = Shape.TEXT, help = "The CMake build type. Default: the preset's, or `Release`.")
                String buildType,
        @Option(
                        shape = Shape.TEXT,
                        help = "The CMake generator. Default: CMake's choice, or Ninja for ROCm on Windows.")
                String generator,
        @Option(
                        shape = Shape.FLAG,
                        help =
                                "Keep [`assert()`](cmake.md#assertions) in any build type. Default: on only in a cell that runs tests and names neither a build type nor a preset.")
                Boolean assertions,
        @Option(
                        shape = Shape.FLAG,
                        inCell = NOT_OFFERED,
                        help = "Give nvcc `-lineinfo`, so that compute-sanitizer can name files and lines.")
                boolean lineInfo,
        @Option(
                        shape = Shape.ARCHITECTURES,
                        inCell = NOT_OFFERED,
                        help =
                                "What to compile for, such as `90` or `gfx90a`. Default: inside a lease, the leased GPUs.")
                List<String> architectures,
        @Option(
                        shape = Shape.TEXTS,
                        inCell = NOT_OFFERED,
                        help = "Further arguments for the configure command, such as `['-A', 'x64']`.")
                List<String> arguments,
        @Option(shape = Shape.NAMES, help = "The targets to build. Default: all.") List<String> targets,
        @Option(shape = Shape.TEXT, help = "A folder to install into after the build.") String install,
        @Option(
                        shape = Shape.NUMBER,
                        help = "How many compilers run at once. Default: [what the agent has room for](cmake.md#jobs).")
                int jobs,
        @Option(shape = Shape.FLAG, fallback = "true", help = "Use the [compiler cache](caches.md).") boolean ccache,
        @Option(
                        shape = Shape.FLAG,
                        fallback = "true",
                        inCell = NOT_OFFERED,
                        help = "Drop CMake's cache first, so that a change of toolchain takes effect.")
                boolean fresh)
        implements Serializable {
    public boolean keepsAssertions() {
        return Boolean.TRUE.equals(assertions);
    }

    /** Whether the build type is gpu-ci's own choice. */
    public boolean leavesTheBuildType() {
        return Values.given(buildType).isEmpty()
                && Values.given(preset).isEmpty()
                && definitions.keySet().stream().noneMatch(name -> name.matches("CMAKE_BUILD_TYPE(:.*)?"));
    }
}
