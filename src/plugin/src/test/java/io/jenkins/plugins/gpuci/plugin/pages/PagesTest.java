package io.jenkins.plugins.gpuci.plugin.pages;

import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Node;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.Visitors;
import java.util.List;
import java.util.stream.Stream;
import org.htmlunit.HttpMethod;
import org.htmlunit.html.HtmlForm;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;

/** The pages of the fleet, a node and a build, and their buttons. */
class PagesTest {
    static final String MARKUP = "<img src=x id=injected>";

    @RegisterExtension
    static final Controller controller = new Controller();

    static final Visitors visitors = new Visitors(controller);
    static JenkinsRule j;
    static FakeGpuMachine machine;
    static Node agent;

    @BeforeAll
    static void connectAndSecure() throws Exception {
        j = controller.rule();
        machine = controller.newMachine().nvidia(new FakeGpuMachine.NvidiaModel(MARKUP, "8.0", 40960), 1);
        agent = controller.agent("agent", machine, 2);
        visitors.admitAdminAndReader();
    }

    @AfterEach
    void mend() throws Exception {
        machine.mendDriver();
        OutOfService.get().putBack(machine.nvidiaId(0));
        Cards.probe(agent);
    }

    @Test
    void showsCardsHoldersAndWaitersToThoseWhoMaySeeThem() throws Exception {
        var holder = controller.start("gpuNode(label: 'agent') { semaphore 'hold' }");
        SemaphoreStep.waitForStart("hold/1", holder);
        var waiter = controller.start("gpuNode(label: 'agent && !secret-project') {}");
        awaitQueued("in use");

        var fleet = visitors.json("admin", "gpus/");
        var card = fleet.at("/nodes").findParent("holders");
        assertThat(card.get("id").asText()).isEqualTo(machine.nvidiaId(0));
        assertThat(card.get("driver").asText()).isEqualTo("580.65.06");
        assertThat(card.at("/holders/0/url").asText()).isEqualTo(holder.getUrl());
        assertThat(fleet.at("/waiting/0/why").asText()).contains("matching cards are in use");
        assertThat(visitors.as("admin").goTo("gpus/").asNormalizedText())
                .contains(holder.getFullDisplayName(), waiter.getFullDisplayName(), "secret-project", "40960");
        assertThat(visitors.json("admin", holder.getUrl() + "gpus/")
                        .at("/cards/0/arch")
                        .asText())
                .isEqualTo("sm_80");
        assertThat(visitors.json("reader", "computer/agent/gpus/").at("/labels").toString())
                .contains("sm_80-or-newer");

        assertThat(List.of(
                        visitors.json("reader", "gpus/").toString(),
                        visitors.as("reader").goTo("gpus/").asXml(),
                        visitors.as("reader").goTo("computer/agent/gpus/").asXml()))
                .allSatisfy(seen -> assertThat(seen)
                        .contains(machine.nvidiaId(0))
                        .doesNotContain(
                                holder.getParent().getName(), holder.getUrl(), waiter.getUrl(), "secret-project"));
        assertThat(visitors.status("reader", HttpMethod.GET, holder.getUrl() + "gpus/"))
                .isEqualTo(403);
        j.createWebClient().assertFails("gpus/api/json", 403);
    }

    @Test
    void whatAnAgentReportsStaysText() throws Exception {
        var run = controller.build(Result.SUCCESS, "gpuNode(label: 'agent') {}");
        machine.breakDriver(MARKUP + "x".repeat(100_000));
        assertThat(visitors.status("admin", HttpMethod.POST, "computer/agent/gpus/probe"))
                .isEqualTo(200);
        for (String path : List.of(
                "gpus/", "gpus/live", "computer/agent/gpus/", "manage/", run.getUrl(), run.getUrl() + "gpus/")) {
            var page = visitors.as("admin").goTo(path);
            assertThat(page.asNormalizedText()).as(path).contains(MARKUP).doesNotContain("x".repeat(500));
            assertThat(page.getElementById("injected")).as(path).isNull();
        }
    }

    @Test
    void aProbeThatIsStillRunningVouchesForNothing() throws Exception {
        machine.hangDriver();
        var probe = Prober.get().probe(agent.toComputer());
        assertThat(visitors.text("reader", "computer/agent/gpus/", "gpu-cards"))
                .contains("Being probed", "Last probed")
                .doesNotContain("Healthy");
        machine.mendDriver();
        Controller.await("the probe ends", () -> {
            ProcessHandle.current()
                    .descendants()
                    .filter(process -> process.info().commandLine().orElse("").endsWith("sleep 600"))
                    .forEach(ProcessHandle::destroy);
            return probe.isDone();
        });
    }

    @Test
    void everyReasonForWithdrawingACardShows() throws Exception {
        for (String reason : List.of("fan", "cable", "fan")) {
            visitors.status(
                    "admin",
                    HttpMethod.POST,
                    "computer/agent/gpus/takeOutOfService?id=" + machine.nvidiaId(0) + "&reason=" + reason);
        }
        machine.breakDriver("Unknown Error");
        Cards.probe(agent);
        assertThat(visitors.text("reader", "gpus/", "gpu-cards"))
                .contains("Out of service", "admin: cable", "Faulty", "Unknown Error")
                .containsOnlyOnce("admin: fan");
    }

    @Test
    void aHeldCardThatIsFaultyCountsAsBoth() throws Exception {
        var holder = controller.start("gpuNode(label: 'agent') { semaphore 'faulty' }");
        SemaphoreStep.waitForStart("faulty/1", holder);
        machine.breakDriver("Unknown Error");
        Cards.probe(agent);
        var totals = visitors.json("reader", "gpus/").get("totals");
        assertThat(Stream.of("cards", "free", "held", "faulty")
                        .map(total -> totals.get(total).asInt()))
                .containsExactly(1, 0, 1, 1);
        assertThat(visitors.text("reader", "gpus/", "gpu-totals")).contains("1 also unavailable", "1 faulty");
    }

    @Test
    void holdersStayInSightWhenTheirNodesGpusAreSwitchedOff() throws Exception {
        var spare = controller.agent("spare", controller.newMachine().nvidia(FakeGpuMachine.T4, 2), 1);
        var holder = controller.start("gpuNode(label: 'spare') { semaphore 'off' }");
        SemaphoreStep.waitForStart("off/1", holder);
        var off = new GpuNodeProperty();
        off.setDisabled(true);
        spare.getNodeProperties().add(off);
        Controller.await("it is forgotten", () -> Fleet.get().report("spare").isEmpty());
        for (String path : List.of("gpus/", "computer/spare/gpus/")) {
            assertThat(visitors.text("admin", path, "gpu-cards"))
                    .contains("GPUs switched off", holder.getFullDisplayName())
                    .containsOnlyOnce("Tesla T4");
        }
        assertThat(visitors.json("reader", "gpus/").at("/totals/held").asInt()).isOne();
    }

    @Test
    void whatIsUnknownOrStillToComeIsSaidToBe() throws Exception {
        controller.agent(
                "amd", controller.newMachine().amd(new FakeGpuMachine.AmdModel("AMD Instinct MI210", 90010, 0), 1), 1);
        var run = controller.start("gpuNode(label: 'amd') { semaphore 'unknown' }");
        SemaphoreStep.waitForStart("unknown/1", run);
        String ofTheBuild = run.getUrl() + "gpus/";
        for (String path : List.of("gpus/", "computer/amd/gpus/", ofTheBuild)) {
            assertThat(visitors.text("admin", path, "gpu-cards")).as(path).contains("Unknown");
        }
        assertThat(visitors.text("admin", ofTheBuild, "main-panel")).contains("still running");
        SemaphoreStep.success("unknown/1", null);
        j.waitForCompletion(run);
        assertThat(visitors.text("admin", ofTheBuild, "main-panel")).doesNotContain("still running");
    }

    @Test
    void aNodeWithTwoKindsOfCardShowsEachAndWhoKeepsOne() throws Exception {
        controller.agent(
                "mixed", controller.newMachine().nvidia(FakeGpuMachine.H100, 1).nvidia(FakeGpuMachine.T4, 2), 3);
        var kinds = visitors.as("reader").goTo("computer/mixed/gpus/").querySelectorAll("#gpu-labels .jenkins-card");
        assertThat(kinds.get(1).asNormalizedText())
                .contains("2 \u00d7 Tesla T4")
                .doesNotContain("sm_90")
                .containsSubsequence("vram-4gb", "vram-8gb", "vram-12gb");
        String step = kinds.get(1).querySelector("code").getTextContent();
        var holder = controller.start(step.replace("{ }", "{ semaphore 'pasted' }"));
        SemaphoreStep.waitForStart("pasted/1", holder);
        j.assertLogContains("Tesla T4", holder);

        var large = controller.start("gpuNode(label: 'sm_75', count: 2) {}");
        awaitQueued("in use");
        assertThat(visitors.text("admin", "computer/mixed/gpus/", "gpu-cards"))
                .contains(large.getFullDisplayName(), "Kept for it", ", since ")
                .containsOnlyOnce("Free");
        var fleet = visitors.json("reader", "gpus/");
        assertThat(Stream.of("cards", "free", "held", "kept")
                        .map(total -> fleet.get("totals").get(total).asInt()))
                .containsExactly(4, 2, 1, 1);
        assertThat(fleet.get("nodes").findValue("since").asLong())
                .isBetween(holder.getStartTimeInMillis(), System.currentTimeMillis());
        SemaphoreStep.success("pasted/1", null);
        j.waitForCompletion(large);
    }

    @Test
    void aBuildStartsWithNoFurtherTriggerOnceTheOnlyCardIsPutBack() throws Exception {
        HtmlForm takeOut =
                visitors.as("admin").goTo("computer/agent/gpus/").querySelector("form[action=takeOutOfService]");
        takeOut.getInputByName("reason").setValue("noisy fan");
        HtmlForm putBack = j.submit(takeOut).querySelector("form[action=putBack]");
        assertThat(visitors.json("reader", "computer/agent/gpus/")
                        .at("/cards/0/reason")
                        .asText())
                .isEqualTo("Taken out of service by admin: noisy fan");
        assertThat(agent.getAssignedLabels()).extracting("name").doesNotContain("gpu");
        assertThat(ExtensionList.lookupSingleton(BrokenCardsMonitor.class).isActivated())
                .isFalse();

        var run = controller.start("gpuNode(label: 'agent') {}");
        awaitQueued("out of service");
        j.submit(putBack);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
    }

    @ParameterizedTest
    @ValueSource(strings = {"probe", "takeOutOfService", "putBack"})
    void everyChangeNeedsPostAndThePermissionToConfigure(String route) throws Exception {
        String path = "computer/agent/gpus/" + route + "?id=" + machine.nvidiaId(0);
        assertThat(visitors.status("reader", HttpMethod.POST, path)).isEqualTo(403);
        assertThat(visitors.status("admin", HttpMethod.GET, path)).isEqualTo(404);
        assertThat(visitors.json("admin", "computer/agent/gpus/")
                        .at("/cards/0/usable")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void oneNodesPageHasNoSayOverAnothersCard() throws Exception {
        assertThat(visitors.status(
                        "admin",
                        HttpMethod.POST,
                        "computer/(built-in)/gpus/takeOutOfService?id=" + machine.nvidiaId(0)))
                .isEqualTo(400);
    }
}
