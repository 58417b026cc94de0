package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.EarlierRelease;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.workflows.BuildTools;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import io.jenkins.plugins.gpuci.fixtures.workflows.Vendors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An earlier release's Jenkinsfiles, unchanged. Those with {@code tools} or a container need Jenkins, and run there. */
class EarlierJenkinsfilesTest {
    @AutoClose
    static final Vendors VENDORS = new Vendors();

    @TempDir
    static Path store;

    @TempDir
    Path scratch;

    BuildTools tools;

    @BeforeEach
    void recordCalls() throws IOException {
        tools = new BuildTools(scratch.resolve("tools"));
    }

    static Stream<Arguments> ports() throws IOException {
        return EarlierRelease.all().stream()
                .flatMap(release -> Stream.of(Port.values()).map(port -> Arguments.of(release, port)));
    }

    @ParameterizedTest
    @MethodSource("ports")
    void aPortRunsTheCommandsOfTodays(EarlierRelease release, Port port) throws Exception {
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
            438f273 | saxpy          | CUDA 13.0.2; -DSAXPY_BACKEND=CUDA; host; kernel; [on a card]
            438f273 | matrix         | CUDA 12.1.1; CUDA 13.0.2; ROCm 6.0.2; ctest; [on a card]
            438f273 | matrix-options | -DUSE_CUDA=ON; -DUSE_HIP=ON; -DBUILD_TESTING=ON; gfx90a; [on a card]
            438f273 | agent          | CUDA 12.1.1; make test [on a card]
            438f273 | leases         | make test [on a card]; Testing on [AMD Instinct MI210, AMD Instinct MI210]
            438f273 | toolchains     | release 12.1.1; CUDA 12.1.1; hipcc; OpenCL 2022.09.30; cmake -B build
            438f273 | components     | release 12.1.1
            173ccc8 | saxpy          | CUDA 13.0.2; -DSAXPY_BACKEND=CUDA; host; kernel; [on a card]
            173ccc8 | leases         | make test [on a card]; Testing on [AMD Instinct MI210, AMD Instinct MI210]
            173ccc8 | run-cells      | CUDA 12.1.1; CUDA 13.0.2; -DBUILD_TESTING=ON; [on a card]
            173ccc8 | placement      | CUDA 12.1.1; ctest; [on a card]""")
    void anExampleDoesWhatItDid(String release, String name, String expected) throws Exception {
        LocalRun run = LocalRun.script(EarlierRelease.named(release).jenkinsfile(name), scratch);
        Files.writeString(scratch.resolve("project/CMakeLists.txt"), "project(example NONE)\n");

        var outcome = succeed(run);

        assertThat(outcome.log() + tools.transcript()).contains(expected.split("; "));
    }

    /** These need toolchains, cards or sources that have no stand-in. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "arborx",
                "babelstream",
                "histogram",
                "build-on",
                "shared-card",
                "cells",
                "hooks",
                "libraries",
                "toolchains",
                "tests"
            })
    void anExampleIsStillAccepted(String name) throws Exception {
        var outcome = LocalRun.script(EarlierRelease.named("173ccc8").jenkinsfile(name), scratch)
                .dryRun(Os.LINUX)
                .run();
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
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
