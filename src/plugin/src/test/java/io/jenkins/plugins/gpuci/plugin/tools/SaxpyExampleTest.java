package io.jenkins.plugins.gpuci.plugin.tools;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersAction;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.SaxpyExample;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

class SaxpyExampleTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void buildsOnADetectedAgentWithCudaFromTheMirror() throws Exception {
        try (var example = new SaxpyExample(controller.newFolder())) {
            controller.agent("no-card", controller.newMachine(), 1);
            var agent = controller.agent("a100", example.agentEnvironment(), 1);

            var run = SaxpyExample.build(
                    controller.rule(), example.repositoryUrl(), example.mirrorUrl(), example.release());

            var used = run.getAction(BuildUsage.class);
            assertThat(used.getCards()).map(card -> card.node).containsExactly("a100");
            String home = used.getToolchains().get(0).home;
            assertThat(home).startsWith(agent.getRemoteFS());
            assertThat(JenkinsRule.getLog(run))
                    .contains("Running on a100", "Installing CUDA " + example.release() + " from vendor")
                    .contains("CUDA compiler: " + home + "/bin/nvcc");
            assertThat(run.getAction(ParametersAction.class)
                            .getParameter("CUDA_VERSION")
                            .getValue())
                    .isEqualTo(example.release());
            // The card is a recording, so the kernels find no driver.
            assertThat(SaxpyExample.tests(run))
                    .containsExactlyInAnyOrder(
                            "host.reference: PASSED",
                            "host.blocks: PASSED",
                            "kernel.1: SKIPPED",
                            "kernel.257: SKIPPED",
                            "kernel.1000000: SKIPPED");
        }
    }
}
