package io.jenkins.plugins.gpuci.plugin.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.engine.cluster.JobRefused;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration;
import io.jenkins.plugins.gpuci.plugin.lease.SharingRule;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.List;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** What needs no real scheduler. {@link ClusterContract} has the rest. */
class AllocationsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @BeforeEach
    void addCluster() {
        LocalCluster.ORDERS.clear();
        LocalCluster.failure = null;
        ClusterConfiguration.get().setClusters(List.of(new LocalCluster()));
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        Controller.await(
                "the jobs and their nodes are gone",
                () -> LocalCluster.JOBS.isEmpty()
                        && controller.jenkins().getNodes().isEmpty());
    }

    static Order order(int number) throws Exception {
        Controller.await("order " + number, () -> LocalCluster.ORDERS.size() >= number);
        return LocalCluster.ORDERS.get(number - 1);
    }

    static void start(int order, FakeGpuMachine.NvidiaModel model, int cards) throws Exception {
        LocalCluster.start(order(order), controller, controller.newMachine().nvidia(model, cards));
    }

    static String logOf(WorkflowRun run, Result result) throws Exception {
        return JenkinsRule.getLog(
                controller.rule().assertBuildStatus(result, controller.rule().waitForCompletion(run)));
    }

    @Test
    void anAgentTakesOnlyItsOwnRequestAndItsWholeLifeIsCharged() throws Exception {
        var other = controller.start("node('gpu') { }");
        var run = controller.start("gpuNode(count: 2) { echo 'holding' }");
        controller
                .rule()
                .waitForMessage("in local, job 1 is pending (<Resources>). It goes on when local starts it.", run);
        assertThat(controller.rule().createWebClient().goTo("gpus/").asNormalizedText())
                .contains("<Resources>", "sm_90-or-newer");

        start(1, FakeGpuMachine.H100, 2);
        long started = LocalCluster.JOBS.get(order(1).agent()).start();

        assertThat(logOf(run, Result.SUCCESS))
                .contains("Asked local for 2 x NVIDIA H100 80GB HBM3: job 1")
                .doesNotContain("In local");
        assertThat(JenkinsRule.getLog(other)).doesNotContain("Running on");
        double held = controller.rule().getJSON("gpus/usage/api/json").getJSONObject().getJSONArray("projects").stream()
                .map(JSONObject.class::cast)
                .filter(project ->
                        project.getString("name").equals(run.getParent().getName()))
                .mapToDouble(project -> project.getDouble("heldHours") * 3_600_000)
                .sum();
        assertThat(held).isBetween(2_000.0, 2.0 * (System.currentTimeMillis() - started));
    }

    @Test
    void preemptionIsRetriedAndALackOfMemoryIsNot() throws Exception {
        var run = controller.start(
                "int tries = 0; retry(count: 3, conditions: [agent()]) { gpuNode { echo \"try ${++tries}\"; sleep 600 } }");
        start(1, FakeGpuMachine.H100, 1);
        controller.rule().waitForMessage("try 1", run);
        lose(order(1), Ending.PREEMPTED);
        start(2, FakeGpuMachine.H100, 1);
        controller.rule().waitForMessage("try 2", run);
        lose(order(2), Ending.OUT_OF_MEMORY);

        assertThat(logOf(run, Result.FAILURE))
                .containsSubsequence(
                        "In local, job 1 on n1 was pre-empted", "ERROR: In local, job 1 on n1 ran out of memory");
        assertThat(LocalCluster.ORDERS).hasSize(2);
    }

    @Test
    void runCellsRepeatsAPreemptedCell() throws Exception {
        var run = controller.start(
                """
                @Library('gpu-ci') _
                int tries = 0
                def results = runCells(cells: [[name: 'a', label: 'nvidia']]) { echo "try ${++tries}"; if (tries == 1) { sleep 600 }; tries }
                echo "returned ${results}"
                """);
        start(1, FakeGpuMachine.H100, 1);
        controller.rule().waitForMessage("try 1", run);
        lose(order(1), Ending.PREEMPTED);
        start(2, FakeGpuMachine.H100, 1);

        assertThat(logOf(run, Result.SUCCESS)).contains("was pre-empted", "returned [2]");
    }

    static void lose(Order order, Ending ending) {
        LocalCluster.end(order.agent(), ending);
        controller.jenkins().getComputer(order.agent()).disconnect(null);
    }

    @Test
    void anAgentWithOtherCardsIsGivenBackAndItsNodeAvoided() throws Exception {
        var run = controller.start("gpuNode('sm_90') { }");
        start(1, FakeGpuMachine.T4, 1);
        assertThat(order(2).avoided()).containsExactly("n1");
        run.doStop();

        assertThat(logOf(run, Result.ABORTED))
                .contains("job 1 is of no use: its agent has Tesla T4 (sm_75, 580.65.06)");
    }

    @Test
    void aRefusalFailsTheBuildInTheClustersWords() throws Exception {
        LocalCluster.failure = new JobRefused("Invalid account");

        assertThat(logOf(controller.start("gpuNode { }"), Result.FAILURE))
                .contains("ERROR: local refuses to start an agent: Invalid account");
    }

    @Test
    void aCellsClockSetsTheTimeLimitAndARuleTheAccount() throws Exception {
        var job = controller.pipeline("gpuCiTimeout(minutes: 30) { gpuNode { } }");
        var rule = new SharingRule(job.getName());
        rule.setAccount("research");
        SharingConfiguration.get().setRules(List.of(rule));
        var run = job.scheduleBuild2(0).waitForStart();

        assertThat(order(1).timeLimit()).hasMinutes(35);
        assertThat(order(1).billing().account()).isEqualTo("research");
        run.doStop();
    }
}
