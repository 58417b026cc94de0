package io.jenkins.plugins.gpuci.plugin.tools;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

class ToolchainStepTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final Vendors vendors = new Vendors();
    static FakeGpuMachine machine;
    static DumbSlave agent;
    static JenkinsRule j;

    @BeforeAll
    static void connectAnAgent() throws Exception {
        j = controller.rule();
        machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 1);
        agent = controller.agent("box", machine, 4);
    }

    @BeforeEach
    void useTheMirror() {
        vendors.configure();
    }

    @AfterEach
    void nothingStaysHeld() throws Exception {
        await("no toolchain is held", () -> AgentStore.list(agent).stream().noneMatch(StoredToolchain::inUse));
    }

    @AfterAll
    static void stopTheMirror() {
        vendors.close();
    }

    static String onAgent(Result expected, String script) throws Exception {
        return JenkinsRule.getLog(controller.build(expected, "node('box') {\n" + script + "\n}"));
    }

    @Test
    void installsOnceForAllJobsAndRecordsTheUse() throws Exception {
        vendors.nvidia.standIn("11.8.0");
        var script = "withCuda('11.8') { sh 'nvcc --version' }; echo \"after: ${env.GPU_CI_CUDA_VERSION}\"";
        assertThat(onAgent(Result.SUCCESS, script))
                .containsSubsequence(
                        "Installing CUDA 11.8.0 from vendor",
                        "Using CUDA 11.8.0 from vendor in " + agent.getRemoteFS() + "/tools/gpu-ci/",
                        "release 11.8.0",
                        "after: null");

        vendors.server.requests().clear();
        var second = controller.build(Result.SUCCESS, "node('box') {" + script + "}");
        assertThat(JenkinsRule.getLog(second)).contains("release 11.8.0").doesNotContain("Installing");
        assertThat(vendors.server.requests()).isEmpty();
        assertThat(second.getAction(BuildUsage.class).getToolchains())
                .map(used -> List.of(used.getNode(), used.getKind(), used.getVersion(), used.getSource()))
                .containsExactly(List.of("box", "cuda", "11.8.0", "vendor"));
    }

    @Test
    void takesVersionsAndListsAsPeopleTypeThemEvenInDeclarative() throws Exception {
        vendors.nvidia.standIn("12.10.0").standIn("13.0.2");
        var run = controller.build(
                Result.SUCCESS,
                """
                pipeline {
                    agent { label 'box' }
                    stages { stage('All') { steps {
                        withCuda(12.1) { echo "a=$GPU_CI_CUDA_VERSION" }
                        withCuda(12.10) { echo "b=$GPU_CI_CUDA_VERSION" }
                        withCuda(13) { echo "c=$GPU_CI_CUDA_VERSION" }
                        withCuda(version: 13, components: 'cublas, cufft\\ncurand') {
                            sh 'cd "$CUDA_PATH/include" && ls cublas.h cufft.h curand.h'
                        }
                        withCuda(version: " v${12}.1 ", components: ['cublas', "cu${'fft'}"], architectures: 80) {
                            sh 'cd "$CUDA_PATH/include" && ls cublas.h cufft.h'
                        }
                        withCuda(version: 'latest', components: '', architectures: [60]) { echo "d=$GPU_CI_CUDA_VERSION" }
                    } } }
                }""");
        assertThat(JenkinsRule.getLog(run)).contains("a=12.1.1", "b=12.10.0", "c=13.0.2", "d=12.10.0");
    }
}
