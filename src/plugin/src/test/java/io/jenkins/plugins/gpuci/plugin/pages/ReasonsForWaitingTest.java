package io.jenkins.plugins.gpuci.plugin.pages;

import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration;
import io.jenkins.plugins.gpuci.plugin.lease.SharingRule;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.Visitors;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** What the fleet's page and the queue tell each user about why a build waits. */
class ReasonsForWaitingTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final Visitors visitors = new Visitors(controller);
    static JenkinsRule j;
    static FakeGpuMachine machine;
    static Node agent;

    @BeforeAll
    static void connectAndSecure() throws Exception {
        j = controller.rule();
        machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 1);
        agent = controller.agent("agent", machine, 2);
        visitors.admitAdminAndReader();
    }

    @AfterEach
    void mend() throws Exception {
        machine.mendDriver();
        Cards.probe(agent);
    }

    static void awaitWhy(String user, String reason) throws Exception {
        Controller.await(user + " is told: " + reason, () -> {
            var reasons = visitors.json(user, "gpus/").findValuesAsText("why");
            return reasons.size() == 2 && reasons.stream().allMatch(why -> why.contains(reason));
        });
    }

    /** One branch asks for a lease, and the other for an agent, as a cell does. */
    static WorkflowRun startTwoWaiters() throws Exception {
        return controller.start(
                "parallel a: { gpuNode('sm_80') {} }, cell: { node(gpuPlacement(cuda: '12.1').agents) {} }");
    }

    @Test
    void aFaultyCardIsBlamedThoughItsLabelsAreGone() throws Exception {
        machine.breakDriver("Unknown Error");
        Cards.probe(agent);
        var run = controller.start(
                "parallel a: { gpuNode('sm_80') {} }, cell: { node('nvidia && sm_80') {} }, plain: { node('cpu') {} }");
        awaitWhy("admin", "faulty or out of service");
        assertThat(visitors.text("admin", "gpus/", "gpu-waiting"))
                .contains(run.getFullDisplayName() + " (cell)", "Waiting for an agent matching")
                .doesNotContain("cpu");
        assertThat(visitors.json("reader", "gpus/").get("waiting").toString())
                .doesNotContain(run.getParent().getName(), "sm_80");
    }

    @Test
    void aNodeThatIsTemporarilyOfflineIsBlamedAndNotCalledHealthy() throws Exception {
        agent.toComputer().setTemporaryOfflineCause(new OfflineCause.ByCLI("new fans"));
        WorkflowRun run;
        try {
            run = startTwoWaiters();
            awaitWhy("admin", "offline");
            awaitQueued("agent is temporarily offline");
            assertThat(visitors.text("reader", "gpus/", "gpu-cards"))
                    .contains("Node offline", "Last probed")
                    .doesNotContain("Healthy", "Free");
            assertThat(visitors.json("reader", "gpus/").at("/totals/offline").asInt())
                    .isOne();
        } finally {
            agent.toComputer().setTemporaryOfflineCause(null);
        }
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
    }

    @Test
    void anotherPluginAndAShutdownGiveTheirOwnReasons() throws Exception {
        var dispatchers = ExtensionList.lookup(QueueTaskDispatcher.class);
        var freeze = new Freeze();
        dispatchers.add(dispatchers.size(), freeze);
        try {
            startTwoWaiters();
            awaitWhy("admin", "secret-release");
            assertThat(visitors.json("reader", "gpus/").toString())
                    .contains("another plugin")
                    .doesNotContain("secret-release");
            j.jenkins.doQuietDown();
            dispatchers.remove(freeze);
            awaitWhy("admin", "about to shut down");
        } finally {
            dispatchers.remove(freeze);
            j.jenkins.doCancelQuietDown();
        }
    }

    @Test
    void aRuleIsNamedOnlyToThoseWhoMayReadItsJob() throws Exception {
        var job = controller.pipeline(
                "parallel a: { gpuNode { semaphore 'ruled' } }, b: { gpuNode { semaphore 'ruled' } }");
        var rule = new SharingRule(job.getName());
        rule.setMaxCards(1);
        SharingConfiguration.get().setRules(List.of(rule));
        SemaphoreStep.waitForStart("ruled/1", job.scheduleBuild2(0).waitForStart());
        awaitQueued("the rule for " + job.getName());
        assertThat(visitors.text("admin", "gpus/", "gpu-waiting")).contains("the rule for " + job.getName());
        assertThat(visitors.text("reader", "gpus/", "gpu-waiting"))
                .contains("a rule limits")
                .doesNotContain(job.getName());
    }

    static class Freeze extends QueueTaskDispatcher {
        @Override
        public CauseOfBlockage canRun(Queue.Item item) {
            return item.task instanceof Queue.FlyweightTask
                    ? null
                    : new CauseOfBlockage() {
                        @Override
                        public String getShortDescription() {
                            return "Frozen for secret-release";
                        }
                    };
        }
    }
}
