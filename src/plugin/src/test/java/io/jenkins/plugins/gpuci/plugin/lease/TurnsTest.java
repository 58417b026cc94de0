package io.jenkins.plugins.gpuci.plugin.lease;

import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.ExtensionList;
import hudson.model.Items;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueListener;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseState;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.pages.FleetPage;
import io.jenkins.plugins.gpuci.plugin.pages.WaiterView;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.springframework.util.ReflectionUtils;

/** Who gets the two executors of an agent with two cards. */
class TurnsTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    static final String CELL = "gpuCiAgent(agents: 'agent', cards: 'gpu', count: 1) { %s }";

    @BeforeAll
    static void connect() throws Exception {
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.A100, 2), 2);
    }

    static String times(int branches, String branch) {
        return "def all = [:]; for (int i = 0; i < %d; i++) { all[\"b$i\"] = { %s } }; parallel all"
                .formatted(branches, branch);
    }

    static String cell(String semaphore) {
        return CELL.formatted("semaphore '" + semaphore + "'");
    }

    static WorkflowRun startLimited(String folder, String script) throws Exception {
        var rule = new SharingRule(folder);
        rule.setMaxCards(1);
        SharingConfiguration.get().setRules(List.of(rule));
        return SharingTest.start(controller.jenkins().createProject(Folder.class, folder), "job", script);
    }

    static List<Queue.Item> queued() {
        return List.of(controller.jenkins().getQueue().getItems());
    }

    static void awaitQueueOf(int items) throws Exception {
        await(items + " wait", () -> queued().size() == items);
    }

    static void finish(WorkflowRun run, String semaphore, int from, int to) throws Exception {
        for (int i = from; i <= to; i++) {
            SemaphoreStep.success(semaphore + "/" + i, null);
        }
        succeeds(run);
    }

    static void succeeds(WorkflowRun run) throws Exception {
        await(run + " ends", () -> !run.isLogUpdated());
        controller.rule().assertBuildStatusSuccess(run);
    }

    @Test
    void aCellGetsTheNextExecutorBeforeThoseOfAProjectThatHasOne() throws Exception {
        var busy = controller.start(times(5, cell("busy")));
        SemaphoreStep.waitForStart("busy/2", busy);
        var small = controller.start("echo \"got ${" + CELL.formatted("semaphore 'small'; 6 * 7") + "}\"");
        awaitQueueOf(4);
        assertThat(queued()).allMatch(item -> !item.isBlocked());

        SemaphoreStep.success("busy/1", null);
        await("a third cell starts", () -> queued().size() == 3);
        assertThat(queued()).allMatch(item -> item.task.getOwnerTask() == busy.getParent());
        finish(small, "small", 1, 1);
        controller.rule().assertLogContains("got 42", small);
        finish(busy, "busy", 2, 5);
    }

    @Test
    void aLimitAdmitsOneCellAtATimeThroughARestart() throws Exception {
        var limited = startLimited("limited", times(3, cell("limited")));
        SemaphoreStep.waitForStart("limited/1", limited);
        await(
                "two are blocked",
                () -> queued().stream().filter(Queue.Item::isBlocked).count() == 2);
        assertThat(ExtensionList.lookupSingleton(FleetPage.class).getWaiting())
                .extracting(WaiterView::getWhy)
                .hasSize(2)
                .allMatch(why -> why.contains("the rule for limited allows 1 card"));
        controller.build(Result.SUCCESS, CELL.formatted("withGpu {}"));

        controller.restart();
        var resumed = Controller.reloaded(limited);
        await(
                "two are blocked again",
                () -> queued().size() == 2 && queued().stream().allMatch(Queue.Item::isBlocked));
        controller.build(Result.SUCCESS, CELL.formatted(""));
        assertThat(queued()).hasSize(2);
        SemaphoreStep.success("limited/1", null);
        awaitQueueOf(1);
        finish(resumed, "limited", 2, 3);
    }

    @Test
    void aCellStillCountsOnceItsFolderHasMoved() throws Exception {
        Path go = controller.newFolder().resolve("go");
        var run = startLimited("moving", times(2, CELL.formatted("sh 'until [ -e " + go + " ]; do sleep 0.1; done'")));
        controller.rule().waitForMessage("+ sleep", run);
        Items.move((Folder) run.getParent().getParent(), controller.jenkins().createProject(Folder.class, "lab"));
        awaitQueued("the rule for lab/moving");
        Files.createFile(go);
        succeeds(run);
    }

    @Test
    void aCellAboveItsLimitFailsAtOnceAndOneInsideAnotherIsNotHeldBack() throws Exception {
        var run = startLimited(
                "nested",
                CELL.formatted(CELL.formatted("echo 'inside'"))
                        + "; gpuCiAgent(agents: 'agent', cards: 'gpu', count: 2) {}");
        controller.rule().assertBuildStatus(Result.FAILURE, controller.rule().waitForCompletion(run));
        assertThat(JenkinsRule.getLog(run)).containsSubsequence("inside", "the rule for nested allows 1 card");
    }

    @Test
    void aPlainNodeAroundCellsGivesThemNoWayPastTheLimit() throws Exception {
        controller.agent("outer", controller.newMachine(), 1);
        var run = startLimited("wrapped", "node('outer') { " + times(2, cell("wrapped")) + " }");
        SemaphoreStep.waitForStart("wrapped/1", run);
        awaitQueued("the rule for wrapped");
        finish(run, "wrapped", 1, 2);
    }

    @Test
    void aCellThatAnotherPluginKeepsOffTheAgentHoldsUpNobody() throws Exception {
        var dispatchers = ExtensionList.lookup(QueueTaskDispatcher.class);
        var throttle = new Throttle();
        dispatchers.add(dispatchers.size(), throttle);
        try {
            var throttled = startLimited("shared", times(2, CELL.formatted("")));
            awaitQueued("Throttled");
            var other = SharingTest.start((Folder) throttled.getParent().getParent(), "other", CELL.formatted(""));
            succeeds(other);
            assertThat(throttled.isBuilding()).isTrue();
        } finally {
            dispatchers.remove(throttle);
        }
    }

    @Test
    void aRequestForAllCardsIsNotStarvedByCells() throws Exception {
        var busy = controller.start(times(4, CELL.formatted("withGpu { semaphore 'cells' }")));
        SemaphoreStep.waitForStart("cells/2", busy);
        var both = controller.start("gpuNode(count: 2) { semaphore 'both' }");
        awaitQueueOf(3);
        SemaphoreStep.success("cells/1", null);
        awaitQueued("the idle executors of agent are kept for builds whose turn comes first");
        SemaphoreStep.success("cells/2", null);
        finish(both, "both", 1, 1);
        finish(busy, "cells", 3, 4);
    }

    @Test
    void aRequestForAllCardsIsNotStarvedByLaterNodeBlocks() throws Exception {
        String block = "node('agent') { withGpu { semaphore '%s' } }";
        var first = controller.start(times(2, block.formatted("first")));
        SemaphoreStep.waitForStart("first/2", first);
        var both = controller.start("gpuNode(count: 2) { semaphore 'all' }");
        awaitQueueOf(1);
        var later = controller.start(times(3, block.formatted("later")));
        awaitQueueOf(4);

        SemaphoreStep.success("first/1", null);
        await(
                "a later block asks for a card",
                () -> Leases.view().idsOf(later.getExternalizableId()::equals).size() == 1);
        finish(first, "first", 2, 2);
        SemaphoreStep.success("later/1", null);
        SemaphoreStep.waitForStart("all/1", both);
        assertThat(JenkinsRule.getLog(later).split("Leased", -1)).hasSizeLessThanOrEqualTo(2);
        finish(both, "all", 1, 1);
        finish(later, "later", 2, 3);
    }

    @Test
    void aHoldersOwnNodeBlockGetsTheLastExecutor() throws Exception {
        var holder = controller.start("gpuNode { semaphore 'holder'; node('agent') {} }");
        SemaphoreStep.waitForStart("holder/1", holder);
        var both = controller.start("gpuNode(count: 2) {}");
        awaitQueueOf(1);
        controller.build(Result.SUCCESS, "node('agent') { withGpu {} }");
        var plain = controller.start("node('agent') {}");
        awaitQueued("the idle executors of agent are kept");
        finish(holder, "holder", 1, 1);
        succeeds(both);
        succeeds(plain);
    }

    @Test
    void aBuildThatEndedOnALostAgentCountsAgainstNoLimit() throws Exception {
        Node doomed = controller.agent("doomed", controller.newMachine().nvidia(FakeGpuMachine.T4, 1), 1);
        var holder = startLimited(
                "lost", "gpuCiAgent(agents: 'doomed', cards: 'gpu', count: 1) { withGpu { semaphore 'lost' } }");
        SemaphoreStep.waitForStart("lost/1", holder);
        var next = SharingTest.start((Folder) holder.getParent().getParent(), "next", CELL.formatted("withGpu {}"));
        awaitQueued("the rule for lost");
        doomed.toComputer().disconnect(null).get();
        holder.doKill();
        succeeds(next);
        assertThat(Cards.leases())
                .filteredOn(lease -> lease.node().equals("doomed"))
                .extracting(Lease::state)
                .containsExactly(LeaseState.ENDED);
        controller.jenkins().removeNode(doomed);
    }

    @Test
    void cardsAreAwaitedOnlyOnTheAgentsThatAreNamed() throws Exception {
        controller.agent("the other", controller.newMachine().nvidia(FakeGpuMachine.H100, 1), 1);
        String many = Stream.iterate(0, i -> i + 1)
                .limit(200)
                .map(i -> "gpu-" + i + ".ci.example.org || ")
                .reduce("", String::concat);
        var run = controller.build(
                Result.SUCCESS,
                """
                for (agents in ['the other', '%s"the other"']) {
                    gpuCiAgent(agents: agents, cards: 'nvidia', count: 1, awaitCards: true) { withGpu { echo "on $NODE_NAME" } }
                }
                gpuCiAgent(agents: '', cards: '', count: 0) { echo 'anywhere' }"""
                        .formatted(many));
        assertThat(JenkinsRule.getLog(run))
                .containsSubsequence("Leased", "on the other", "Leased", "on the other", "anywhere");
    }

    @Test
    void anItemThatSeemsOlderThanTheControllerIsNotDropped() throws Exception {
        var listeners = ExtensionList.lookup(QueueListener.class);
        var clock = new ClockSetBack();
        listeners.add(0, clock);
        try {
            succeeds(controller.start("gpuNode {}; " + CELL.formatted("")));
            assertThat(clock.items).hasValueGreaterThanOrEqualTo(2);
        } finally {
            listeners.remove(clock);
        }
    }

    static class ClockSetBack extends QueueListener {
        final AtomicInteger items = new AtomicInteger();

        @Override
        public void onEnterWaiting(Queue.WaitingItem item) {
            var since = ReflectionUtils.findField(Queue.Item.class, "inQueueSince");
            ReflectionUtils.makeAccessible(since);
            ReflectionUtils.setField(since, item, 1L);
            items.incrementAndGet();
        }
    }

    static class Throttle extends QueueTaskDispatcher {
        @Override
        public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
            return !item.task.getOwnerTask().getName().equals("job")
                    ? null
                    : new CauseOfBlockage() {
                        @Override
                        public String getShortDescription() {
                            return "Throttled";
                        }
                    };
        }
    }
}
