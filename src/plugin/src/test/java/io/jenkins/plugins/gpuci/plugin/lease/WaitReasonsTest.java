package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.TaskListener;
import hudson.model.queue.QueueListener;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.engine.lease.Enclosure;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.pages.FleetPage;
import io.jenkins.plugins.gpuci.plugin.pages.WaiterView;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** One sentence for each wait, on an agent with two cards and three executors. */
class WaitReasonsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final String CELL = "gpuCiAgent(agents: 'agent', cards: 'gpu', count: 1) { %s }";
    static final String NO_AGENT = ": no online agent has what it needs. It goes on when such an agent connects.";
    static final String IN_USE =
            "Waiting for 1 card matching 'gpu': matching cards are in use. It goes on when their holders give them back.";

    @BeforeAll
    static void connect() throws Exception {
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.A100, 2), 3);
    }

    static String claimOf(WorkflowRun run) throws Exception {
        Callable<Optional<String>> id = () -> Leases.view().idsOf(run.getExternalizableId()::equals).stream()
                .filter(each -> Leases.view().request(each).isPresent())
                .findFirst();
        await(run + " is in line", () -> id.call().isPresent());
        return id.call().orElseThrow();
    }

    static void awaitTold(WorkflowRun run, String sentence) throws Exception {
        await("the log says: " + sentence, () -> JenkinsRule.getLog(run).contains(sentence));
        assertThat(WaitReasons.of(claimOf(run))).contains(sentence);
    }

    static List<String> onTheFleetPage() {
        return ExtensionList.lookupSingleton(FleetPage.class).getWaiting().stream()
                .map(WaiterView::getWhy)
                .toList();
    }

    static WorkflowRun startUrgent(String script) throws Exception {
        var job = controller.pipeline(script);
        var rule = new SharingRule(job.getName());
        rule.setPriority(10);
        SharingConfiguration.get().setRules(List.of(rule));
        return job.scheduleBuild2(0).waitForStart();
    }

    @Test
    void aCellWaitsForAMacUntilOneConnects() throws Exception {
        var run = controller.start(
                "gpuCiAgent(agents: gpuPlacement(os: 'macos', gpus: 0).agents, cards: '', count: 0) {}");
        String sentence = "Waiting for an agent matching 'os-macos'" + NO_AGENT;
        awaitTold(run, sentence);
        awaitQueued(sentence);
        String id = claimOf(run);
        controller.rule().createSlave("mac", "os-macos", null);
        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));
        assertThat(WaitReasons.of(id)).isEmpty();
    }

    @Test
    void aCellThatAnAgentCouldStartForStaysInDemand() throws Exception {
        var asleep = new DumbSlave("asleep", controller.newFolder().toString(), new JNLPLauncher());
        asleep.setRetentionStrategy(new RetentionStrategy.Demand(60, 60));
        controller.jenkins().addNode(asleep);
        var run = controller.start("gpuCiAgent(agents: 'asleep', cards: '', count: 0) {}");
        awaitTold(run, "Waiting for an agent matching 'asleep'" + NO_AGENT);
        assertThat(controller.jenkins().getQueue().getBuildableItems()).hasSize(1);
    }

    @Test
    void aCardThatNobodyHasIsToldAlikeEverywhere() throws Exception {
        var run = controller.start(
                "Map p = gpuPlacement(label: 'sm_100'); gpuCiAgent(agents: p.agents, cards: p.cards, count: 1) {}");
        String sentence = "Waiting for an agent matching 'sm_100 && gpu'" + NO_AGENT;
        awaitTold(run, sentence);
        awaitQueued(sentence);
        assertThat(onTheFleetPage()).containsExactly(sentence);
    }

    @Test
    void aBusyCardIsToldAlikeAndSoIsAPriorityThatOvertakes() throws Exception {
        SemaphoreStep.waitForStart("both/1", controller.start("gpuNode(count: 2) { semaphore 'both' }"));
        var queued = controller.start("gpuNode {}");
        var local = controller.start("node('agent') { withGpu {} }");
        awaitTold(queued, IN_USE);
        awaitTold(local, IN_USE);
        awaitQueued(IN_USE);
        assertThat(onTheFleetPage()).containsExactly(IN_USE, IN_USE);

        startUrgent("gpuNode {}");
        awaitTold(
                local,
                "Waiting for 1 card matching 'gpu': matching cards are in use, and a build of priority 10 is ahead of it. "
                        + "It goes on when their holders give them back, after higher priorities have had their turn.");
        assertThat(JenkinsRule.getLog(local)).containsOnlyOnce(IN_USE);
    }

    @Test
    void aCellIsToldOfBusyExecutorsAndOfWhoIsAhead() throws Exception {
        SemaphoreStep.waitForStart(
                "full/3", controller.start(TurnsTest.times(3, "node('agent') { semaphore 'full' }")));
        var run = controller.start(CELL.formatted(""));
        String sentence = "Waiting for an agent matching 'agent': matching agents have no free executor. "
                + "It goes on when a build there ends.";
        awaitTold(run, sentence);
        assertThat(onTheFleetPage()).containsExactly(sentence);
        claimOf(startUrgent(CELL.formatted("")));
        assertThat(WaitReasons.of(claimOf(run)).orElseThrow()).contains("a build of priority 10 is ahead of it");
    }

    @Test
    void aWaitThatLosesItsItemOrItsPlaceKeepsItsReasonUntilItEnds() throws Exception {
        var run = controller.start("gpuCiAgent(agents: 'os-macos', cards: '', count: 0) {}");
        String sentence = "Waiting for an agent matching 'os-macos'" + NO_AGENT;
        awaitQueued(sentence);
        String id = claimOf(run);
        var listeners = ExtensionList.lookup(QueueListener.class);
        var witness = new Witness(id);
        listeners.add(listeners.size(), witness);
        try {
            run.doStop();
            controller.rule().waitForCompletion(run);
        } finally {
            listeners.remove(witness);
        }
        assertThat(witness.afterItemLeft).contains(sentence);
        assertThat(WaitReasons.of(id)).isEmpty();

        var lost = new LeaseRequest(
                "lost", "job#1", Need.of(null, 1), new LeaseRequest.OnNode("gone"), 0, Enclosure.NONE, false, false);
        Leases.get().request(lost, TaskListener.NULL);
        Leases.get().refuse("lost", new TimeoutException());
        assertThat(WaitReasons.of("lost").orElseThrow()).contains("its agent is offline");
        Leases.get().end("lost", false, TaskListener.NULL);
        assertThat(WaitReasons.of("lost")).isEmpty();
    }

    /** Comes after the plugin's own listener, and before the step hears that it has failed. */
    static class Witness extends QueueListener {
        final String id;
        volatile Optional<String> afterItemLeft = Optional.empty();

        Witness(String id) {
            this.id = id;
        }

        @Override
        public void onLeft(Queue.LeftItem item) {
            afterItemLeft = WaitReasons.of(id);
        }
    }
}
