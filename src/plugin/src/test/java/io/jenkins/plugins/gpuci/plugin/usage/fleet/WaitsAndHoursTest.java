package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Slave;
import hudson.model.TimeZoneProperty;
import hudson.model.User;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.gpuci.engine.lease.history.CardTime;
import io.jenkins.plugins.gpuci.engine.lease.history.Period;
import io.jenkins.plugins.gpuci.engine.lease.history.RequestedCards;
import io.jenkins.plugins.gpuci.engine.lease.history.Sums;
import io.jenkins.plugins.gpuci.engine.lease.history.Waits;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.Callable;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the history counts, on an agent with one card and one executor. Times are bounded by moments that a test saw. */
class WaitsAndHoursTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @BeforeAll
    static void connect() throws Exception {
        controller.agent("agent", controller.newMachine().nvidia(FakeGpuMachine.A100, 1), 1);
    }

    static Sums sums() {
        return FleetHistory.get().report(Period.DAY, ZoneOffset.UTC).sums();
    }

    static Waits awaitWaitsFor(String label) throws Exception {
        var ask = new RequestedCards(1, label);
        await("a wait for " + label + " is counted", () -> sums().waits().containsKey(ask));
        return sums().waits().get(ask);
    }

    static long held(String project) {
        return sums().projects().getOrDefault(project, CardTime.NONE).held();
    }

    static JSONObject json(String query) throws Exception {
        return controller.rule().getJSON("gpus/usage/api/json?" + query).getJSONObject();
    }

    @Test
    void aQuietPeriodIsNoWait() throws Exception {
        var wrapper = new GpuBuildWrapper();
        wrapper.setLabel("sm_80");
        var job = controller.rule().createFreeStyleProject();
        job.getBuildWrappersList().add(wrapper);
        var build = job.scheduleBuild2(2);
        long quietUntil = ((Queue.WaitingItem) job.getQueueItem()).timestamp.getTimeInMillis();
        controller.rule().assertBuildStatusSuccess(build);
        assertThat(awaitWaitsFor("sm_80").worstMillis()).isLessThanOrEqualTo(System.currentTimeMillis() - quietUntil);
    }

    @Test
    void aWaitThatTimesOutOrIsAbortedCounts() throws Exception {
        controller.build(Result.ABORTED, "gpuNode(label: 'sm_100', timeout: 1, unit: 'SECONDS') {}");
        assertThat(awaitWaitsFor("sm_100").worstMillis()).isGreaterThanOrEqualTo(990);

        var cell = controller.start("gpuCiAgent(agents: 'sm_120', cards: 'sm_120', count: 1) {}");
        Cards.awaitQueued("sm_120");
        cell.doStop();
        assertThat(awaitWaitsFor("sm_120").count()).isOne();
    }

    @Test
    void aCellsWaitsForAnExecutorAndForItsCardAreOne() throws Exception {
        SemaphoreStep.waitForStart("busy/1", controller.start("node('agent') { semaphore 'busy' }"));
        var run = controller.start(
                """
                parallel a: { gpuCiAgent(agents: 'agent', cards: 'nvidia', count: 1) { withGpu('nvidia') {} } },
                    b: { gpuCiAgent(agents: 'agent', cards: 'agent', count: 1) { echo 'It never asks' } },
                    c: { gpuCiAgent(agents: 'agent', cards: '', count: 0) {} }""");
        await(
                "all are in line",
                () -> Leases.view().idsOf(run.getExternalizableId()::equals).size() == 3);
        long inLine = System.currentTimeMillis();
        controller.rule().waitForMessage("no free executor", run);
        long forExecutor = System.currentTimeMillis() - inLine;
        SemaphoreStep.success("busy/1", null);
        controller.rule().assertBuildStatusSuccess(controller.rule().waitForCompletion(run));

        for (String label : List.of("nvidia", "agent")) {
            assertThat(awaitWaitsFor(label).count()).isOne();
            assertThat(awaitWaitsFor(label).worstMillis()).isGreaterThanOrEqualTo(forExecutor);
        }
        assertThat(sums().waits().keySet()).noneMatch(ask -> ask.cards() == 0);
    }

    @Test
    void aCellThatAwaitsCardsAndThenLeasesThemHasWaitedOnce() throws Exception {
        controller.build(
                Result.SUCCESS,
                """
                gpuCiAgent(agents: 'agent', cards: 'gpu && sm_80', count: 1, awaitCards: true) { withGpu('gpu && sm_80') {} }
                gpuNode('gpu && agent') {}""");
        awaitWaitsFor("gpu && agent");
        assertThat(awaitWaitsFor("gpu && sm_80").count()).isOne();
    }

    @Test
    void aLeaseAcrossARestartIsChargedWhole() throws Exception {
        var run = controller.start("gpuNode { semaphore 'across' }");
        SemaphoreStep.waitForStart("across/1", run);
        long began = Cards.leases().get(0).began();
        controller.restart();
        controller.rule().waitOnline((Slave) controller.jenkins().getNode("agent"));
        long stillHeld = System.currentTimeMillis();
        SemaphoreStep.success("across/1", null);
        controller.rule().waitForCompletion(Controller.reloaded(run));
        long over = System.currentTimeMillis();

        String project = run.getParent().getName();
        await("all of it is charged", () -> held(project) >= stillHeld - began);
        assertThat(held(project)).isLessThanOrEqualTo(over - began);
    }

    @Test
    void aNodeThatIsTemporarilyOfflineHasNoCardsAvailable() throws Exception {
        Callable<Boolean> grows = () -> {
            long before = sums().totalAvailable();
            Thread.sleep(20);
            return sums().totalAvailable() > before;
        };
        var computer = controller.jenkins().getComputer("agent");
        assertThat(grows.call()).isTrue();
        computer.setTemporaryOfflineCause(new OfflineCause.ByCLI("new fans"));
        try {
            await("its card is not counted", () -> !grows.call());
        } finally {
            computer.setTemporaryOfflineCause(null);
        }
        await("its card is counted again", grows);
    }

    @Test
    void aJobThatTakesADeletedOnesNameStartsFromNone() throws Exception {
        var job =
                controller.build(Result.SUCCESS, "gpuNode('gpu && nvidia') {}").getParent();
        String name = job.getName();
        await("it is charged", () -> held(name) > 0);
        awaitWaitsFor("gpu && nvidia");
        long charged = held(name);
        job.delete();
        controller.rule().createFreeStyleProject(name);

        assertThat(held(name)).isZero();
        assertThat(held(name + " [deleted]")).isEqualTo(charged);
        assertThat(awaitWaitsFor("gpu && nvidia").jobs()).doesNotContain(name);
        assertThat(sums().projects().values().stream().reduce(CardTime.NONE, CardTime::plus))
                .isEqualTo(sums().total());
    }

    @Test
    void todayIsInTheViewersZone() throws Exception {
        var j = controller.rule();
        String first = json("period=today&zone=Asia/Tokyo")
                .getJSONArray("steps")
                .getJSONObject(0)
                .getString("name");
        assertThat(first).endsWith("T15:00:00Z");

        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        User.getById("viewer", true).addProperty(new TimeZoneProperty("Etc/GMT+5"));
        var browser = j.createWebClient().withJavaScriptEnabled(false).withBasicApiToken("viewer");
        var page = browser.goTo("gpus/usage/?period=today");
        assertThat(page.asNormalizedText()).contains("Since midnight in Etc/GMT+5.");
        assertThat(page.getAnchorByText("CSV").getHrefAttribute()).isEqualTo("csv?period=today&zone=Etc%2FGMT%2B5");
        browser.assertFails("gpus/usage/?period=today&zone=Mars", 400);
    }
}
