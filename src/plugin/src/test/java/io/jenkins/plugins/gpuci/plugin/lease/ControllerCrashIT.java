package io.jenkins.plugins.gpuci.plugin.lease;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControllerCrashIT {
    static FakeGpuMachine machine;
    static JenkinsProcess jenkins;
    Strays strays;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        machine = new FakeGpuMachine(folder.resolve("machine")).nvidia(FakeGpuMachine.A100, 3);
        jenkins = new JenkinsProcess(folder);
        jenkins.start(Map.of());
        jenkins.groovy(
                """
                def agent = new hudson.slaves.DumbSlave('agent', '%s', new hudson.slaves.JNLPLauncher())
                agent.numExecutors = 5
                Jenkins.get().addNode(agent)"""
                        .formatted(folder.resolve("agent")));
        jenkins.connect("agent", machine.environment());
    }

    @AfterAll
    static void stop() {
        jenkins.close();
    }

    @BeforeEach
    void newStrays(@TempDir Path folder) throws Exception {
        strays = new Strays(folder);
    }

    @AfterEach
    void everyCardComesFree() throws Exception {
        strays.close();
        Controller.await("no card is held", () -> jenkins.json("gpus/").findValues("holders").stream()
                .allMatch(JsonNode::isEmpty));
    }

    static void pipeline(String name, String script, boolean resumable) throws Exception {
        assertThat(jenkins.groovy(
                        """
                def job = Jenkins.get().createProject(org.jenkinsci.plugins.workflow.job.WorkflowJob, '%s')
                job.definition = new org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition('''%s\n''', true)
                job.resumeBlocked = %s
                job.scheduleBuild2(0).waitForStart()
                null"""
                                .formatted(name, script, !resumable)))
                .isEmpty();
    }

    String isGone(String stray) throws Exception {
        return "sh 'test ! -e /proc/" + strays.pid(stray) + "/root'";
    }

    @Test
    void aResumedBuildKeepsItsCardAndThoseOfDeadBuildsAreCleared() throws Exception {
        pipeline(
                "resumable",
                "gpuNode { input id: 'Go', message: 'holding'; echo \"kept ${env.GPU_CI_DEVICES}\" }",
                true);
        jenkins.awaitLog("job/resumable/1/", "holding");
        pipeline("doomed", "gpuNode { sh '" + strays.stubborn("doomed") + "' }", false);
        jenkins.groovy(
                """
                def job = Jenkins.get().createProject(FreeStyleProject, 'freestyle')
                job.buildWrappersList.add(new io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper())
                job.buildersList.add(new hudson.tasks.Shell('%s'))
                job.scheduleBuild2(0)"""
                        .formatted(strays.stubborn("freestyle")));
        pipeline("waiter", "gpuNode(count: 2) { " + isGone("doomed") + "; " + isGone("freestyle") + " }", true);
        jenkins.awaitLog("job/waiter/1/", "matching cards are in use");

        jenkins.kill();
        jenkins.start(Map.of());

        assertThat(jenkins.awaitLog("job/waiter/1/", "Finished: SUCCESS"))
                .contains(machine.nvidiaId(1), machine.nvidiaId(2));
        assertThat(jenkins.json("computer/agent/gpus/")
                        .at("/cards/0/holders/0/name")
                        .asText())
                .isEqualTo("resumable #1");
        jenkins.awaitLog("job/resumable/1/", "Ready to run");
        jenkins.post("job/resumable/1/input/Go/proceedEmpty", "");
        assertThat(jenkins.awaitLog("job/resumable/1/", "Finished: SUCCESS")).contains("kept " + machine.nvidiaId(0));
    }

    @Test
    void theSavedQueueMayListBlocksThatHaveStartedOrEnded() throws Exception {
        pipeline("first", "gpuNode(count: 3) { input id: 'Go', message: 'holding' }", true);
        jenkins.awaitLog("job/first/1/", "holding");
        pipeline("ended", "gpuNode(count: 3) {}; input id: 'Go', message: 'done'", true);
        awaitWaiters(1);
        pipeline(
                "started",
                """
                pipeline {
                    agent { gpu { count 3 } }
                    stages { stage('test') { steps { input id: 'Go', message: 'holding'; sh 'echo kept $GPU_CI_DEVICES' } } }
                }""",
                true);
        awaitWaiters(2);
        pipeline("waiting", "gpuNode {}", true);
        awaitWaiters(3);
        jenkins.groovy("Jenkins.get().queue.save()");
        byte[] savedQueue = Files.readAllBytes(jenkins.home().resolve("queue.xml"));
        jenkins.post("job/first/1/input/Go/proceedEmpty", "");
        jenkins.awaitLog("job/started/1/", "holding");
        jenkins.groovy("Jenkins.get().getItem('started').lastBuild.execution.waitForSuspension()");

        jenkins.kill();
        Files.write(jenkins.home().resolve("queue.xml"), savedQueue);
        jenkins.start(Map.of());

        jenkins.awaitLog("job/started/1/", "Ready to run");
        awaitWaiters(1);
        jenkins.post("job/started/1/input/Go/proceedEmpty", "");
        assertThat(jenkins.awaitLog("job/started/1/", "Finished: SUCCESS"))
                .contains("kept " + machine.nvidiaId(0))
                .containsOnlyOnce("Leased");
        jenkins.awaitLog("job/waiting/1/", "Finished: SUCCESS");
        jenkins.post("job/ended/1/input/Go/proceedEmpty", "");
        assertThat(jenkins.awaitLog("job/ended/1/", "Finished: SUCCESS")).containsOnlyOnce("Leased");
    }

    @Test
    void withTheLedgerLostNoCardIsLeasedUnderItsOldHolder() throws Exception {
        pipeline("lost", "gpuNode(count: 3) { sh '" + strays.stubborn("lost") + "' }", true);
        String isGone = isGone("lost");
        jenkins.kill();
        Path ledger = jenkins.home().resolve("gpu-ci-leases.json");
        Files.writeString(ledger, Files.readString(ledger).substring(0, 100));
        jenkins.start(Map.of());

        pipeline("next", "gpuNode { " + isGone + " }", true);
        jenkins.awaitLog("job/next/1/", "Finished: SUCCESS");
        jenkins.awaitLog("job/lost/1/", "Finished: FAILURE");
        assertThat(jenkins.get("manage/")).contains("gpu-ci-leases.json");
    }

    @Test
    void cellsKeepToTheirLimitsThroughACrash(@TempDir Path folder) throws Exception {
        jenkins.groovy("Jenkins.get().labelString = 'builder'; Jenkins.get().numExecutors = 1; Jenkins.get().save()");
        var cells = new ContendingCells(folder, jenkins::groovy);
        cells.startAndHold();
        jenkins.kill();
        jenkins.start(Map.of());
        cells.finishAndJudge();
    }

    static void awaitWaiters(int count) throws Exception {
        Controller.await(
                count + " wait", () -> jenkins.json("gpus/").path("waiting").size() == count);
    }
}
