package io.jenkins.plugins.gpuci.plugin.tools;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

class ToolchainRestartTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void resumesDuringTheBlockAndDuringTheInstall() throws Exception {
        try (var vendors = new Vendors()) {
            vendors.configure();
            vendors.nvidia.standIn("12.2.0");
            vendors.server.fail("cuda_nvcc-linux-x86_64-12.2.0", 1, LoopbackMirror.Fault.stallAfter(10));
            controller.agent("box", controller.newMachine(), 2);
            var inBlock = controller.start("node('box') { withCuda('12.1') { semaphore 'restart'; sh 'nvcc' } }");
            SemaphoreStep.waitForStart("restart/1", inBlock);
            var installing = controller.start("node('box') { withCuda('12.2.0') { sh 'nvcc' } }");
            await("the download begins", () -> vendors.wasAskedFor("cuda_nvcc-linux-x86_64-12.2.0"));

            controller.restart();

            assertThat(logOfSuccess(installing))
                    .containsSubsequence(
                            "Installing CUDA 12.2.0", "Resuming build", "Using CUDA 12.2.0", "release 12.2.0");
            Node agent = controller.jenkins().getNode("box");
            assertThat(AgentStore.list(agent))
                    .anyMatch(stored -> stored.version().equals("12.1.1") && stored.inUse());

            SemaphoreStep.success("restart/1", null);
            assertThat(logOfSuccess(inBlock)).contains("release 12.1.1").containsOnlyOnce("Using CUDA");
            await("no toolchain is held", () -> AgentStore.list(agent).stream().noneMatch(StoredToolchain::inUse));
        }
    }

    static String logOfSuccess(WorkflowRun beforeRestart) throws Exception {
        var run = Controller.reloaded(beforeRestart);
        JenkinsRule j = controller.rule();
        return JenkinsRule.getLog(j.assertBuildStatusSuccess(j.waitForCompletion(run)));
    }
}
