package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Queue;
import hudson.model.Result;
import hudson.slaves.DumbSlave;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.OneShotCloud;
import java.util.List;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Requests for cards on a cloud whose templates an administrator wrote. */
class CloudTemplatesTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private static final String TWO_CARD_CELL =
            "@Library('gpu-ci') _\ngpuPipeline(cells: [[name: 'cell']], gpus: 2, build: false, requireGpuUse: false, test: { echo 'tested' })";

    JenkinsRule j;
    OneShotCloud cloud;

    @BeforeEach
    void aTemplateWithOneCard() {
        j = controller.rule();
        cloud = new OneShotCloud(controller, "gpu nvidia sm_90", 1);
    }

    @Test
    void aCellThatTheTemplateIsTooSmallForFailsAfterOneAgent() throws Exception {
        WorkflowRun run = start(controller.commit(controller.pipeline(""), TWO_CARD_CELL));

        assertThat(log(Result.FAILURE, run))
                .contains("This build needs 2 cards", "has 1 x NVIDIA H100", "would start the same again");
        assertThat(cloud.started).hasValue(1);
    }

    @Test
    void suchACellWaitsForAPermanentAgentThatWouldDo() throws Exception {
        DumbSlave large = controller.agent("large", controller.newMachine().nvidia(FakeGpuMachine.A100, 2), 1);
        large.toComputer().setTemporaryOfflineCause(new OfflineCause.ByCLI("for now"));
        WorkflowRun run = start(controller.commit(controller.pipeline(""), TWO_CARD_CELL));
        cloud.serveUntil("it waits for that agent", () -> Stream.of(
                        Queue.getInstance().getItems())
                .anyMatch(item -> String.valueOf(item.getAssignedLabel()).contains("large")));

        large.toComputer().setTemporaryOfflineCause(null);

        assertThat(log(Result.SUCCESS, run)).contains("Running on large", "tested");
        assertThat(cloud.started).hasValue(1);
    }

    @Test
    void aBlockThatTheTemplateIsTooSmallForNamesItsCardsAndLeavesNoAgent() throws Exception {
        assertThat(log(Result.FAILURE, controller.start("gpuNode(count: 2) {}")))
                .contains("which a cloud started for it, has 1 x NVIDIA H100 80GB HBM3. Give its template such cards")
                .doesNotContain("container");
        await("the agent is gone", () -> controller.jenkins().getNodes().isEmpty());
        assertThat(cloud.started).hasValue(1);
    }

    @Test
    void aLabelThatNoTemplateDeclaresIsSaidToBeSo() throws Exception {
        WorkflowRun run = controller.start("gpuNode('vram-40gb-or-more') {}");

        j.waitForMessage("no cloud's template declares those labels", run);
        assertThat(cloud.started).hasValue(0);
    }

    @Test
    void noMoreAgentsAreStartedThanALimitAllows() throws Exception {
        WorkflowJob job = controller.pipeline(
                "def hold = { gpuNode { semaphore 'limited' } }; parallel a: hold, b: hold, c: hold");
        SharingRule rule = new SharingRule(job.getFullName());
        rule.setMaxCards(1);
        SharingConfiguration.get().setRules(List.of(rule));
        cloud.startAtMost(0);
        WorkflowRun run = start(job);
        await("all three wait", () -> Leases.view().requests().size() == 3);
        Queue.getInstance().maintain();
        assertThat(Queue.getInstance().getBuildableItems())
                .as("what clouds are asked for")
                .hasSize(1);

        cloud.startAtMost(3);
        cloud.serveUntil("one has its card", () -> JenkinsRule.getLog(run).contains("Leased"));
        Cards.awaitQueued("allows 1 card, and its builds hold 1");

        Stream.of(1, 2, 3).forEach(turn -> SemaphoreStep.success("limited/" + turn, null));
        assertThat(log(Result.SUCCESS, run).lines().filter(line -> line.contains("Leased")))
                .hasSize(3);
        assertThat(cloud.started).hasValue(3);
    }

    @Test
    void theNextAgentGoesToTheHighestPriority() throws Exception {
        cloud.startAtMost(0);
        String cell = "{ gpuCiAgent(agents: 'gpu', cards: 'gpu', count: 1) { semaphore 'ordinary' } }";
        WorkflowRun many = controller.start("def cell = " + cell + "; parallel a: cell, b: cell, c: cell");
        await(
                "they wait",
                () -> Stream.of(Queue.getInstance().getItems())
                                .filter(Queue.Item::isBuildable)
                                .count()
                        == 3);
        WorkflowJob job = controller.pipeline("gpuNode('sm_90') { semaphore 'urgent' }");
        SharingRule rule = new SharingRule(job.getFullName());
        rule.setPriority(10);
        SharingConfiguration.get().setRules(List.of(rule));
        WorkflowRun urgent = start(job);
        j.waitForMessage("Waiting for 1 card", urgent);

        cloud.startAtMost(1);
        cloud.serveUntil(
                "one runs", () -> (JenkinsRule.getLog(many) + JenkinsRule.getLog(urgent)).contains("Running on"));

        j.assertLogContains("Running on", urgent);
    }

    @Test
    void aCardInAnotherContainerThanTheAgentsIsRefusedWithTheRemedy() throws Exception {
        cloud = new OneShotCloud(controller, "side", 0);

        assertThat(log(Result.FAILURE, controller.start("node('side') { withGpu {} }")))
                .contains("has no cards", "in a pod, run it in the container that has them");
    }

    /** The kubernetes plugin's {@code container} sets that variable. */
    @Test
    void aLeasesCommandsInAnotherContainerAreWarnedOfOnce() throws Exception {
        WorkflowRun run = controller.start(
                """
                node('gpu') {
                    withEnv(['POD_CONTAINER=unleased']) { sh 'true' }
                    withGpu {
                        for (name in ['jnlp', 'tools', 'tools']) { withEnv(["POD_CONTAINER=$name"]) { sh 'true' } }
                    }
                }""");

        assertThat(log(Result.SUCCESS, run).lines().filter(line -> line.contains("WARNING")))
                .singleElement()
                .asString()
                .contains("in the container 'tools'", "belong to the agent's container, 'jnlp'");
    }

    private static WorkflowRun start(WorkflowJob job) throws Exception {
        return job.scheduleBuild2(0).waitForStart();
    }

    private String log(Result expected, WorkflowRun run) throws Exception {
        cloud.serveUntil("the build ends", () -> !run.isLogUpdated());
        return JenkinsRule.getLog(j.assertBuildStatus(expected, run));
    }
}
