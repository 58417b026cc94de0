package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.cli.run.build.ShellCall;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.CondaForge;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.workflows.BuildTools;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Windows cells' scripts under real PowerShell, with programs that record their calls. */
@Tag("toolchains")
class PowerShellCellsTest {
    @TempDir
    Path scratch;

    BuildTools tools;
    FakeGpuMachine machine;
    Path workspace;

    @BeforeEach
    void equipMachine() throws IOException {
        tools = new BuildTools(scratch.resolve("tools"));
        machine = tools.installOn(new FakeGpuMachine(scratch.resolve("machine")));
        workspace = Files.createDirectories(scratch.resolve("a workspace"));
    }

    LocalRun cell(Port port) {
        return PortRuns.dry(port, Os.WINDOWS, scratch);
    }

    /** Runs the cell's scripts until one fails, and returns its exit code. */
    int play(LocalRun cell) throws Exception {
        Path bin = CondaForge.install("powershell");
        for (ShellCall call : cell.run().shellCalls()) {
            Path folder = workspace.resolve(
                    Path.of(call.environment().get("WORKSPACE")).relativize(call.directory()));
            Path script = Files.writeString(scratch.resolve("step.ps1"), call.script());
            var builder = new ProcessBuilder(bin.resolve("pwsh").toString(), "-NoProfile", "-File", script.toString())
                    .directory(Files.createDirectories(folder).toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD);
            builder.environment().putAll(call.environment());
            builder.environment().putAll(machine.environment());
            builder.environment().put("WORKSPACE", workspace.toString());
            builder.environment()
                    .put("DOTNET_ROOT", bin.resolveSibling("lib/dotnet").toString());
            builder.environment().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
            builder.environment().put("POWERSHELL_UPDATECHECK", "Off");
            int status = builder.start().waitFor();
            if (status != 0) {
                return status;
            }
        }
        return 0;
    }

    @Test
    void zludaZipsItsLibrariesAndPrograms() throws Exception {
        assertThat(play(cell(Port.ZLUDA))).isZero();
        try (var zip = new ZipFile(
                workspace.resolve("target/release/ZLUDA-windows-amd64.zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).containsExactlyInAnyOrder("nvcuda.dll", "zluda.exe");
        }
    }

    @Test
    void zludaFailsWhenThereIsNothingToZip() throws Exception {
        machine.program("cargo", "#!/bin/sh");
        assertThat(play(cell(Port.ZLUDA))).isNotZero();
    }

    @Test
    void clicsArgumentsArriveWhole() throws Exception {
        assertThat(play(cell(Port.CLIC))).isZero();
        assertThat(tools.transcript())
                .anyMatch(call ->
                        call.startsWith("cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=cl.exe"
                                + " -DCMAKE_CXX_COMPILER=cl.exe -DBUILD_BENCHMARK=OFF"
                                + " -DOpenCL_LIBRARIES:FILEPATH=$OpenCL_ROOT/lib/OpenCL"
                                + " -DOpenCL_INCLUDE_DIRS:PATH=$OpenCL_ROOT/include -A x64 -T cuda=$CUDA_PATH "))
                .last()
                .asString()
                .startsWith("ctest");
    }

    @Test
    void ginkgosArchitecturesStayOneArgument() throws Exception {
        assertThat(play(cell(Port.GINKGO).param("ARCHITECTURES", "60 70"))).isZero();
        List<String> calls = tools.transcript();
        assertThat(calls)
                .anyMatch(call -> call.contains(
                        " -DGINKGO_CUDA_ARCHITECTURES=60;70 -DGINKGO_WITH_CCACHE=OFF -T cuda=$CUDA_PATH "));
        assertThat(calls).endsWith("cmake --build build --config Release --parallel 4");
    }

    @ParameterizedTest
    @CsvSource({"ZLUDA, cargo", "CLIC, cmake --build", "GINKGO, cmake -S"})
    void aFailingProgramFailsItsScript(Port port, String command) throws Exception {
        tools.failOn(command);
        assertThat(play(cell(port))).isEqualTo(3);
    }
}
