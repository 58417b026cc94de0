package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.EarlierRelease;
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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An earlier release's Jenkinsfiles, unchanged. Those with {@code tools} or a container need Jenkins, and run there. */
@ParameterizedClass
@MethodSource("io.jenkins.plugins.gpuci.fixtures.EarlierRelease#all")
class EarlierJenkinsfilesTest {
    @AutoClose
    static final Vendors VENDORS = new Vendors();

    @TempDir
    static Path store;

    @TempDir
    Path scratch;

    @Parameter
    EarlierRelease release;

    BuildTools tools;

    @BeforeEach
    void recordCalls() throws IOException {
        tools = new BuildTools(scratch.resolve("tools"));
    }

    @ParameterizedTest
    @EnumSource
    void aPortRunsTheCommandsOfTodays(Port port) throws Exception {
        Path project = GitRepository.of(port, scratch.resolve("project")).folder();
        Path jenkinsfile = Files.writeString(scratch.resolve("Jenkinsfile"), release.jenkinsfile(port.id()));
        LocalRun run = PortRuns.onlyLinux(port, LocalRun.of(project, scratch).jenkinsfile(jenkinsfile))
                .env("GH_REPO", "github.localhost/owner/project")
                .env("GPU_CI_RELEASE_AGENTS", "os-linux")
                .credential("github-release-token", "secret");

        var outcome = succeed(port == Port.ZLUDA ? run.param("PUBLISH", "true") : run);

        assertThat(tools.transcript()).containsExactlyElementsOf(port.transcript("linux"));
        assertThat(outcome.stages().keySet()).containsExactlyElementsOf(port.linuxStages());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            saxpy          | CUDA 13.0.2; -DSAXPY_BACKEND=CUDA; host; kernel; [on a card]
            matrix         | CUDA 12.1.1; CUDA 13.0.2; ROCm 6.0.2; ctest; [on a card]
            matrix-options | -DUSE_CUDA=ON; -DUSE_HIP=ON; -DBUILD_TESTING=ON; gfx90a; [on a card]
            agent          | CUDA 12.1.1; make test [on a card]
            leases         | make test [on a card]; Testing on [AMD Instinct MI210, AMD Instinct MI210]
            toolchains     | release 12.1.1; CUDA 12.1.1; hipcc; OpenCL 2022.09.30; cmake -B build
            components     | release 12.1.1""")
    void anExampleDoesWhatItDid(String name, String expected) throws Exception {
        LocalRun run = LocalRun.script(release.jenkinsfile(name), scratch);
        Files.writeString(scratch.resolve("project/CMakeLists.txt"), "project(example NONE)\n");

        var outcome = succeed(run);

        assertThat(outcome.log() + tools.transcript()).contains(expected.split("; "));
    }

    private LocalRun.Outcome succeed(LocalRun run) throws IOException {
        run.machine(tools.installOn(new FakeGpuMachine(scratch.resolve("machine"))
                        .nvidia(FakeGpuMachine.A100, 2)
                        .amd(FakeGpuMachine.MI210, 2)))
                .hostEnv("GPU_CI_HOME", store.toString());
        VENDORS.mirrors().forEach((kind, url) -> run.with("--mirror", kind + "=" + url));
        var outcome = run.run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        return outcome;
    }
}
