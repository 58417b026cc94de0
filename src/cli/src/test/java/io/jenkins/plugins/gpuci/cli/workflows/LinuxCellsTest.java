package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.workflows.BuildTools;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import io.jenkins.plugins.gpuci.fixtures.workflows.Vendors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The ports under the local runner, with programs that record their calls. Jenkins must give the same transcripts. */
class LinuxCellsTest {
    @AutoClose
    static final Vendors VENDORS = new Vendors();

    @TempDir
    static Path store;

    @TempDir
    Path scratch;

    BuildTools tools;
    FakeGpuMachine machine;

    @BeforeEach
    void equipMachine() throws IOException {
        tools = new BuildTools(scratch.resolve("tools"));
        machine = tools.installOn(new FakeGpuMachine(scratch.resolve("machine"))
                .nvidia(FakeGpuMachine.A100, 1)
                .amd(FakeGpuMachine.MI210, 1));
    }

    LocalRun run(Port port) throws Exception {
        Path project = GitRepository.of(port, scratch.resolve("project")).folder();
        LocalRun run = LocalRun.of(project, scratch)
                .machine(machine)
                .hostEnv("GPU_CI_HOME", store.toString())
                .env("GH_REPO", "github.localhost/owner/project");
        VENDORS.mirrors().forEach((kind, url) -> run.with("--mirror", kind + "=" + url));
        return PortRuns.onlyLinux(port, run);
    }

    @ParameterizedTest
    @EnumSource
    void runsTheWorkflowsCommands(Port port) throws Exception {
        LocalRun run = run(port).env("GPU_CI_RELEASE_AGENTS", "os-linux").credential("github-release-token", "secret");
        var outcome = (port == Port.ZLUDA ? run.param("PUBLISH", "true") : run).run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        assertThat(tools.transcript()).containsExactlyElementsOf(port.transcript("linux"));
        assertThat(outcome.stages().keySet()).containsExactlyElementsOf(port.linuxStages());
    }

    @ParameterizedTest
    @CsvSource({"CLIC, cmake -S", "HAMR, ctest", "GINKGO, cmake --build", "QUDA, cmake --install", "ZLUDA, cargo"})
    void aFailingCommandIsTheLast(Port port, String command) throws Exception {
        tools.failOn(command);
        assertThat(run(port).run().result()).isEqualTo("FAILURE");
        assertThat(tools.transcript()).last().asString().startsWith(command);
    }

    @Test
    void hamrCompilesOnlyForTheCardsThatItsRocmKnows() throws Exception {
        machine.amd(FakeGpuMachine.MI300X, 1);
        assertThat(run(Port.HAMR).run().result()).isEqualTo("SUCCESS");
        assertThat(tools.transcript()).containsExactlyElementsOf(Port.HAMR.transcript("linux"));
    }

    @Test
    void qudaRemovesItsFoldersAfterAFailure() throws Exception {
        tools.failOn("ctest");
        var outcome = run(Port.QUDA).run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        Path workspace = outcome.shellCalls().get(0).directory();
        assertThat(workspace.resolve("CMakeLists.txt")).exists();
        assertThat(workspace.resolve("build-ci")).doesNotExist();
        assertThat(workspace.resolve("install-ci")).doesNotExist();
    }

    @Test
    void qudaHasACellForEachArchitecture() throws Exception {
        machine.amd(FakeGpuMachine.MI300X, 1);
        var outcome = run(Port.QUDA)
                .param("ROCM_VERSIONS", "6.0.2")
                .param("ARCHITECTURES", "gfx90a, gfx942")
                .run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        for (String architecture : new String[] {"gfx90a", "gfx942"}) {
            assertThat(outcome.commands("rocm-build (6.0.2, " + architecture + ")"))
                    .anyMatch(command -> command.contains(" -DQUDA_GPU_ARCH=" + architecture + " "))
                    .anyMatch(command -> command.startsWith("ctest"));
        }
    }

    @Test
    void qudaNamesAVersionThatDoesNotExist() throws Exception {
        var outcome = run(Port.QUDA).param("ROCM_VERSIONS", "5.9.9").run();
        assertThat(outcome.stages()).containsEntry("rocm-build (5.9.9)", "failed");
        assertThat(tools.transcript()).isEmpty();
    }

    @Test
    void zludaKeepsItsLibrariesAndPublishesNothingUnasked() throws Exception {
        var outcome = run(Port.ZLUDA).param("RUN_TESTS", "true").run();
        assertThat(outcome.stages()).containsEntry("Release", "skipped");
        assertThat(tools.transcript())
                .filteredOn(call -> call.startsWith("cargo test"))
                .satisfiesExactly(
                        call -> assertThat(call).contains("--list").doesNotContain("[on a card]"),
                        call -> assertThat(call).contains("-- --exact --skip=add_cuda [on a card]"));
        Path archive = outcome.artifacts().resolve("ZLUDA-linux-amd64.tar.gz");
        Process tar = new ProcessBuilder("tar", "-tzf", archive.toString()).start();
        assertThat(tar.inputReader().lines()).containsExactly("libcuda.so", "libcuda.so.1");
    }

    @Test
    void zludaPacksNothingThatWasLinkedAgainstAnotherRocm() throws Exception {
        machine.program(
                "cargo",
                """
                #!/bin/sh -e
                mkdir -p target/release
                for library in libamdhip64.so librocblas.so.4; do cc -shared -o $library -xc /dev/null; done
                cc -shared -o target/release/libcublas.so -Wl,--no-as-needed -L. -lamdhip64 -l:librocblas.so.4""");
        var outcome = run(Port.ZLUDA).run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        assertThat(outcome.log()).contains("another ROCm than 5.7.1: libcublas.so needs librocblas.so.4. Add");
        assertThat(outcome.artifacts().resolve("ZLUDA-linux-amd64.tar.gz")).doesNotExist();
    }

    @Test
    void hamrsSwitchesAddPythonAndDropTheTests() throws Exception {
        run(Port.HAMR)
                .param("PYTHON_ENVIRONMENT", "true")
                .param("RUN_TESTS", "false")
                .run();
        assertThat(tools.transcript())
                .contains("python3 -m venv $WORKSPACE/py3k_testing", "python3 -m pip install numpy")
                .anyMatch(call -> call.startsWith("cmake --install build_hip_sep"))
                .noneMatch(call -> call.startsWith("ctest") || call.contains("GPU_TARGETS"));
    }

    @Test
    void aMissingProgramIsNamedBeforeAnyWork() throws Exception {
        Files.delete(machine.bin().resolve("cargo"));
        Files.delete(machine.bin().resolve("python3"));
        for (String program : new String[] {"sh", "git"}) {
            machine.program(
                    program,
                    "#!/bin/sh\nexec " + Host.of(System.getenv()).which(program).orElseThrow() + " \"$@\"");
        }
        var outcome = run(Port.ZLUDA).hostEnv("PATH", machine.bin().toString()).run();
        assertThat(outcome.log())
                .contains("has no cargo, c++, python3, readelf, tar on its PATH")
                .doesNotContain("Checkout:");
    }
}
