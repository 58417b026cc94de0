package io.jenkins.plugins.gpuci.plugin.lease;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControllerCrashIT {
    @TempDir
    Path folder;

    @Test
    void aResumedBuildKeepsItsCardAndThoseOfDeadBuildsAreFreed() throws Exception {
        var machine = new FakeGpuMachine(folder.resolve("machine")).nvidia(FakeGpuMachine.A100, 3);
        try (var jenkins = new JenkinsProcess(folder)) {
            jenkins.start(Map.of());
            assertThat(jenkins.groovy(
                            """
                    import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition
                    import org.jenkinsci.plugins.workflow.job.*
                    def agent = new hudson.slaves.DumbSlave('agent', '%s', new hudson.slaves.JNLPLauncher())
                    agent.numExecutors = 5
                    Jenkins.get().addNode(agent)
                    def pipeline = { name, arguments, body ->
                        def job = Jenkins.get().createProject(WorkflowJob, name)
                        job.definition = new CpsFlowDefinition("gpuNode(label: 'agent', $arguments) { $body }", true)
                        job
                    }
                    pipeline('resumable', 'count: 1', 'input id: "Go", message: "holding"; echo "kept ${env.GPU_CI_DEVICES}"')
                    pipeline('doomed', 'count: 1', 'input "holding"').resumeBlocked = true
                    pipeline('waiter', 'count: 2', 'echo "got ${env.GPU_CI_DEVICES}"')
                    def freestyle = Jenkins.get().createProject(FreeStyleProject, 'freestyle')
                    freestyle.assignedLabel = agent.selfLabel
                    freestyle.buildWrappersList.add(new io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper())
                    freestyle.buildersList.add(new hudson.tasks.Shell('echo holding; sleep 120'))
                    print 'ready'
                    """
                                    .formatted(folder.resolve("agent"))))
                    .isEqualTo("ready");
            jenkins.connect("agent", machine.environment());
            for (String holder : List.of("resumable", "doomed", "freestyle")) {
                jenkins.post("job/" + holder + "/build?delay=0", "");
                jenkins.awaitLog("job/" + holder + "/1/", "holding");
            }
            jenkins.post("job/waiter/build?delay=0", "");
            jenkins.awaitLog("job/waiter/1/", "matching cards are in use");

            jenkins.kill();
            jenkins.start(Map.of());
            jenkins.awaitLog("job/waiter/1/", "got " + machine.nvidiaId(1) + "," + machine.nvidiaId(2));
            assertThat(jenkins.json("computer/agent/gpus/")
                            .at("/cards/0/holders/0/name")
                            .asText())
                    .isEqualTo("resumable #1");

            jenkins.awaitLog("job/resumable/1/", "Ready to run");
            jenkins.post("job/resumable/1/input/Go/proceedEmpty", "");
            assertThat(jenkins.awaitLog("job/resumable/1/", "Finished: SUCCESS"))
                    .contains("kept " + machine.nvidiaId(0));
            assertThat(jenkins.json("gpus/").findValues("holders")).hasSize(3).allMatch(JsonNode::isEmpty);
        }
    }
}
