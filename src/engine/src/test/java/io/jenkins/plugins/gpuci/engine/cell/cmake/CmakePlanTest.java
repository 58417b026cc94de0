package io.jenkins.plugins.gpuci.engine.cell.cmake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.cell.door.Operations;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs Windows or a second toolkit, and so cannot be run here. */
class CmakePlanTest {
    @TempDir
    Path folder;

    private CmakePlan plan(String task, Os os, Map<String, String> variables, Map<String, Object> given)
            throws IOException {
        var order = Map.of("operation", task, "step", "cmakeProject", "options", given, "guessed", false);
        var site = new BuildSite(
                folder, new Host(os, folder, variables), command -> "", patterns -> List.of(), 1, note -> {}, true);
        try {
            return (CmakePlan) ((Operation.OnAgent) Operations.bind(order)).perform(site);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static Map<String, String> using(Kind kind, String home) {
        return Map.of(kind.versionVariable(), "1.2", kind.homeVariable(), home, "HIP_CLANG_PATH", home + "\\bin");
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text.replace("@", folder.toString()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            WINDOWS | CUDA |           |             | -T cuda=H
            WINDOWS | CUDA | arguments | -A x64      | -A x64 -T cuda=H
            WINDOWS | CUDA | arguments | -T cuda=own | -T cuda=own
            WINDOWS | CUDA | arguments | -GNinja     | -GNinja
            WINDOWS | CUDA | generator | Ninja       | -G Ninja
            WINDOWS | CUDA | preset    | ninja       | --preset ninja
            WINDOWS | CUDA | preset    | studio      | --preset studio -T v142,cuda=H
            WINDOWS | ROCM |           |             | -G Ninja
            WINDOWS | ROCM | preset    | studio      | --preset studio
            LINUX   | CUDA |           |             | ''
            LINUX   | ROCM |           |             | ''
            """)
    void onWindowsTheGeneratorSuitsTheToolchain(Os os, Kind kind, String option, String value, String expected)
            throws IOException {
        write(
                "CMakePresets.json",
                """
                {"configurePresets": [{"name": "ninja", "generator": "Ninja"},
                  {"name": "studio", "generator": "Visual Studio 17 2022", "toolset": {"value": "v142,cuda=11.0"}}]}""");
        Map<String, Object> options = option == null
                ? Map.of()
                : Map.of(option, option.equals("arguments") ? List.of(value.split(" ")) : value);
        List<String> words = plan("Configure", os, using(kind, "H"), options)
                .commands()
                .get(0)
                .words();
        assertThat(String.join(" ", words.subList(5, words.size() - 2))
                        .replace("-DCMAKE_BUILD_TYPE=Release", "")
                        .strip())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "3.28.3, 90;100f-real, false",
        "3.31.8, 100f, true",
        "4.0.1, 120f, false",
        "4.0.2, 120f, true",
        "3.28.3, 100a;OFF, true"
    })
    void aFamilyTargetIsRefusedByACmakeThatIsTooOld(String cmake, String targets, boolean taken) throws Exception {
        String release = "set(CMAKE_VERSION %s)\nset(CMAKE_MAJOR_VERSION %c)\n".formatted(cmake, cmake.charAt(0));
        write("as.cmake", release + Texts.resource(Configure.class, "defaults.cmake"));
        Command.Completed run = new Command(
                        List.of(
                                "cmake",
                                "-DCMAKE_CUDA_ARCHITECTURES=" + targets,
                                "-P",
                                folder.resolve("as.cmake").toString()),
                        System.getenv(),
                        Duration.ofMinutes(1))
                .run();
        assertThat(run.succeeded()).as(run.output()).isEqualTo(taken);
        assertThat(run.output().contains("needs CMake 3.31.8")).isEqualTo(!taken);
    }

    @Test
    void hipOnWindowsCompilesItsHostCodeWithTheSameClang() throws IOException {
        assertThat(plan("Configure", Os.WINDOWS, using(Kind.ROCM, "H"), Map.of())
                        .commands()
                        .get(0)
                        .variables())
                .containsEntry("CXX", "H\\bin\\clang++.exe");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            CUDA   | CUDAToolkit_BIN_DIR:PATH=@/wanted/bin              | true
            CUDA   | CUDAToolkit_BIN_DIR:PATH=@/link/bin                | true
            CUDA   | CUDAToolkit_BIN_DIR:PATH=@/wanted-13/bin           | false
            CUDA   | CUDA_TOOLKIT_ROOT_DIR:PATH=@/wanted/../other       | false
            ROCM   | hip_DIR:PATH=hip_DIR-NOTFOUND                      | true
            ROCM   | hip_DIR:PATH=/usr/lib/cmake/hip                    | false
            ROCM   | rocblas_DIR:PATH=@/other/lib/cmake/rocblas         | false
            ROCM   | rocblas_DIR:PATH=@/wanted/lib/cmake/rocblas        | true
            ROCM   | rocblas_DIR:PATH=@/own-build/lib/cmake/rocblas     | true
            ROCM   | CMAKE_CXX_COMPILER:FILEPATH=@/other/bin/hipcc      | false
            OPENCL | OpenCL_LIBRARY:FILEPATH=/usr/lib/libOpenCL.so      | false
            """)
    void whatCmakeFoundMustBelongToTheToolchain(Kind kind, String entry, boolean accepted) throws IOException {
        write("wanted/.info/version", "1.2");
        write("other/.info/version", "9.9");
        Files.createSymbolicLink(folder.resolve("link"), folder.resolve("wanted"));
        write("build/CMakeCache.txt", "// A comment\r\n" + entry + "\r\n");
        Map<String, String> variables = using(kind, folder.resolve("wanted").toString());
        if (accepted) {
            assertThat(plan("Compile", Os.LINUX, variables, Map.of()).commands())
                    .hasSize(1);
        } else {
            assertThatThrownBy(() -> plan("Compile", Os.LINUX, variables, Map.of()))
                    .hasMessageContainingAll(entry.split(":")[0], "no part of " + kind.displayName() + " 1.2");
        }
    }
}
