package io.jenkins.plugins.gpuci.plugin.tools;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.SaxpyExample;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.util.List;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.cps.nodes.StepStartNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What an installed toolchain costs a build on a separate agent, beside {@code withEnv}, which does no work. */
@Tag("benchmark")
class InstalledToolchainBenchmarkTest {
    private static final int ROUNDS = 50;

    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void alreadyInstalledInsideABuild() throws Exception {
        try (var example = new SaxpyExample(controller.newFolder())) {
            ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("cuda", example.mirrorUrl())));
            controller.agent("box", example.agentEnvironment(), 1);
            String script =
                    "node('box') { for (int i = 0; i < %d; i++) { withCuda('latest') {}; withEnv(['A=b']) {} } }";
            controller.build(Result.SUCCESS, script.formatted(ROUNDS));
            int requests = example.requestCount();

            WorkflowRun run = controller.build(Result.SUCCESS, script.formatted(ROUNDS));

            for (String step : List.of("withCuda", "withEnv")) {
                List<Long> millis = millisUntilBlock(run, step);
                assertThat(millis).hasSize(ROUNDS);
                System.out.printf(
                        "%s, from the call to its block: median %d ms, 90th percentile %d ms%n",
                        step, millis.get(ROUNDS / 2), millis.get(ROUNDS * 9 / 10));
            }
            assertThat(example.requestCount()).isEqualTo(requests);
        }
    }

    private static List<Long> millisUntilBlock(WorkflowRun run, String step) {
        return new DepthFirstScanner()
                .allNodes(run.getExecution()).stream()
                        .filter(node -> node instanceof StepStartNode start
                                && start.isBody()
                                && start.getDescriptor().getFunctionName().equals(step))
                        .map(block -> TimingAction.getStartTime(block)
                                - TimingAction.getStartTime(block.getParents().get(0)))
                        .sorted()
                        .toList();
    }
}
