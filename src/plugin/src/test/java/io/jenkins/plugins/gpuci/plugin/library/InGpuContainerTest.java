package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.FakeDocker;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Through the real Docker Pipeline plugin, against a {@code docker} that records its calls and runs no container. */
class InGpuContainerTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static FakeGpuMachine machine;

    @BeforeAll
    static void connectAMixedMachine() throws Exception {
        machine = controller
                .newMachine()
                .nvidia(FakeGpuMachine.A100, 3)
                .amdPartitioned(FakeGpuMachine.MI300X, 4)
                .program("docker", FakeDocker.SCRIPT);
        controller.agent("mixed", machine, 1);
    }

    static List<String> dockerRun() throws IOException {
        return Files.readAllLines(machine.bin().resolve("calls.run"));
    }

    static List<String> valuesOf(String flag) throws IOException {
        var words = dockerRun();
        return IntStream.range(1, words.size())
                .filter(i -> words.get(i - 1).equals(flag))
                .mapToObj(words::get)
                .toList();
    }

    @Test
    void passesTheLeasedNvidiaCardsAndTheToolchain() throws Exception {
        Path home = controller.newFolder().resolve("a store/it's $HOME");
        controller.build(
                Result.SUCCESS,
                """
                @Library('gpu-ci') _
                gpuNode(label: 'nvidia', count: 2) {
                    withEnv(["GPU_CI_TOOLCHAINS=%1$s", "PATH+CUDA=%1$s/bin"]) {
                        inGpuContainer('ubuntu:24.04', '--shm-size 2g') { sh 'true' }
                    }
                }"""
                        .formatted(home.toString().replace("$", "\\$")));
        assertThat(valuesOf("--gpus"))
                .containsExactly("\"device=" + machine.nvidiaId(0) + "," + machine.nvidiaId(1) + "\"");
        assertThat(valuesOf("--volume")).containsExactly(home + ":" + home + ":ro");
        assertThat(valuesOf("--env")).containsExactly("PATH=" + home + "/bin:/image/bin:/bin");
        assertThat(valuesOf("--shm-size")).containsExactly("2g");
        assertThat(valuesOf("--device")).isEmpty();
    }

    @Test
    void passesOneAmdPartitionAndNumbersItAsTheContainerDoes() throws Exception {
        var run = controller.build(
                Result.SUCCESS,
                """
                @Library('gpu-ci') _
                gpuNode(label: 'amd', count: 2) { withGpu(label: 'amd') {
                    echo "outside: ${env.ROCR_VISIBLE_DEVICES}"
                    inGpuContainer('rocm/dev-ubuntu-22.04') { sh 'echo "inside: $ROCR_VISIBLE_DEVICES $HIP_VISIBLE_DEVICES"' }
                } }""");
        assertThat(JenkinsRule.getLog(run)).contains("outside: 2", "inside: 0 0");
        assertThat(valuesOf("--device")).containsExactly("/dev/kfd", "/dev/dri/renderD130");
        assertThat(valuesOf("--group-add"))
                .containsExactly(Files.getAttribute(machine.sysroot().resolve("dev/kfd"), "unix:gid")
                        .toString());
        assertThat(valuesOf("--gpus")).isEmpty();
    }

    @Test
    void passesOnTheTargetThatRocmIsToldToUse() throws Exception {
        controller.build(
                Result.SUCCESS,
                """
                @Library('gpu-ci') _
                gpuNode(label: 'amd') { withEnv(['HSA_OVERRIDE_GFX_VERSION=10.3.0']) { inGpuContainer('rocm') { sh 'true' } } }""");
        assertThat(valuesOf("--env")).contains("HSA_OVERRIDE_GFX_VERSION=10.3.0");
    }

    @Test
    void passesNoCardOutsideALease() throws Exception {
        controller.build(
                Result.SUCCESS,
                "@Library('gpu-ci') _\nnode('mixed') { inGpuContainer(image: 'nvidia/cuda') { sh 'true' } }");
        assertThat(dockerRun()).doesNotContain("--gpus", "--device").contains("NVIDIA_VISIBLE_DEVICES=void");
    }

    @Test
    void anImageNameCannotBeAFlag() throws Exception {
        var run = controller.build(
                Result.FAILURE, "@Library('gpu-ci') _\nnode('mixed') { inGpuContainer('--privileged x') {} }");
        controller.rule().assertLogContains("needs the name of an image", run);
    }
}
