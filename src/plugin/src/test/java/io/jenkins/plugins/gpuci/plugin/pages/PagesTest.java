package io.jenkins.plugins.gpuci.plugin.pages;

import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.ExtensionList;
import hudson.model.Item;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.GpuNodeProperty;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration;
import io.jenkins.plugins.gpuci.plugin.lease.SharingRule;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.steps.WithRocmStep;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.html.HtmlForm;
import org.htmlunit.html.HtmlLink;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

class PagesTest {
    static final String MARKUP = "<img src=x id=injected>";

    @RegisterExtension
    static final Controller controller = new Controller();

    static JenkinsRule j;
    static FakeGpuMachine machine;
    static Node agent;

    @BeforeAll
    static void secureJenkins() throws Exception {
        j = controller.rule();
        machine = controller.newMachine().nvidia(new FakeGpuMachine.NvidiaModel(MARKUP, "8.0", 40960), 1);
        agent = controller.agent("agent", machine, 2);
        controller.jenkins().setSecurityRealm(j.createDummySecurityRealm());
        controller
                .jenkins()
                .setAuthorizationStrategy(new MockAuthorizationStrategy()
                        .grant(Jenkins.ADMINISTER)
                        .everywhere()
                        .to("admin")
                        .grant(Jenkins.READ, Item.DISCOVER)
                        .everywhere()
                        .to("reader"));
    }

    @AfterEach
    void mend() throws Exception {
        machine.mendDriver();
        OutOfService.get().putBack(machine.nvidiaId(0));
        Cards.probe(agent);
    }

    static String text(String user, String path, String id) throws Exception {
        return as(user).goTo(path).getElementById(id).asNormalizedText();
    }

    static void awaitWhy(String user, String reason) throws Exception {
        Controller.await(user + " is told: " + reason, () -> {
            var reasons = json(user, "gpus/").findValuesAsText("why");
            return reasons.size() == 2 && reasons.stream().allMatch(why -> why.contains(reason));
        });
    }

    /** One branch asks for a lease, and the other for an agent, as a cell does. */
    static WorkflowRun startTwoWaiters() throws Exception {
        return controller.start(
                "parallel a: { gpuNode('sm_80') {} }, cell: { node(gpuPlacement(cuda: '12.1').agents) {} }");
    }

    static JenkinsRule.WebClient as(String user) {
        return j.createWebClient()
                .withThrowExceptionOnFailingStatusCode(false)
                .withJavaScriptEnabled(false)
                .withBasicApiToken(user);
    }

    static JsonNode json(String user, String path) throws Exception {
        return new ObjectMapper()
                .readTree(as(user).goTo(path + "api/json", "application/json")
                        .getWebResponse()
                        .getContentAsString());
    }

    static int status(String user, HttpMethod method, String path) throws Exception {
        return as(user).getPage(new WebRequest(new URL(j.getURL(), path), method))
                .getWebResponse()
                .getStatusCode();
    }

    @Test
    void showsCardsHoldersAndWaitersToThoseWhoMaySeeThem() throws Exception {
        var holder = controller.start("gpuNode(label: 'agent') { semaphore 'hold' }");
        SemaphoreStep.waitForStart("hold/1", holder);
        var waiter = controller.start("gpuNode(label: 'agent && !secret-project') {}");
        awaitQueued("in use");

        var fleet = json("admin", "gpus/");
        var card = fleet.at("/nodes").findParent("holders");
        assertThat(card.get("id").asText()).isEqualTo(machine.nvidiaId(0));
        assertThat(card.get("driver").asText()).isEqualTo("580.65.06");
        assertThat(card.at("/holders/0/url").asText()).isEqualTo(holder.getUrl());
        assertThat(fleet.at("/waiting/0/why").asText()).isEqualTo("matching cards are in use");
        assertThat(as("admin").goTo("gpus/").asNormalizedText())
                .contains(holder.getFullDisplayName(), waiter.getFullDisplayName(), "secret-project", "40960");
        assertThat(json("admin", holder.getUrl() + "gpus/").at("/cards/0/arch").asText())
                .isEqualTo("sm_80");
        assertThat(json("reader", "computer/agent/gpus/").at("/labels").toString())
                .contains("sm_80-or-newer");

        assertThat(List.of(
                        json("reader", "gpus/").toString(),
                        as("reader").goTo("gpus/").asXml(),
                        as("reader").goTo("computer/agent/gpus/").asXml()))
                .allSatisfy(seen -> assertThat(seen)
                        .contains(machine.nvidiaId(0))
                        .doesNotContain("pipeline-1", holder.getUrl(), waiter.getUrl(), "secret-project"));
        assertThat(status("reader", HttpMethod.GET, holder.getUrl() + "gpus/")).isEqualTo(403);
        j.createWebClient().assertFails("gpus/api/json", 403);
    }

    @Test
    void whatAnAgentReportsStaysText() throws Exception {
        var run = controller.build(Result.SUCCESS, "gpuNode(label: 'agent') {}");
        machine.breakDriver(MARKUP + "x".repeat(100_000));
        assertThat(status("admin", HttpMethod.POST, "computer/agent/gpus/probe"))
                .isEqualTo(200);
        for (String path : List.of(
                "gpus/", "gpus/live", "computer/agent/gpus/", "manage/", run.getUrl(), run.getUrl() + "gpus/")) {
            var page = as("admin").goTo(path);
            assertThat(page.asNormalizedText()).as(path).contains(MARKUP).doesNotContain("x".repeat(500));
            assertThat(page.getElementById("injected")).as(path).isNull();
        }
    }

    @Test
    void aFaultyCardIsBlamedThoughItsLabelsAreGone() throws Exception {
        machine.breakDriver("Unknown Error");
        Cards.probe(agent);
        var run = controller.start(
                "parallel a: { gpuNode('sm_80') {} }, cell: { node('nvidia && sm_80') {} }, plain: { node('cpu') {} }");
        awaitWhy("admin", "faulty or out of service");
        assertThat(text("admin", "gpus/", "gpu-waiting"))
                .contains(run.getFullDisplayName() + " (cell)", "An agent")
                .doesNotContain("cpu");
        assertThat(json("reader", "gpus/").get("waiting").toString())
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
            assertThat(text("reader", "gpus/", "gpu-cards"))
                    .contains("Node offline", "Last probed")
                    .doesNotContain("Healthy", "Free");
            assertThat(json("reader", "gpus/").at("/totals/offline").asInt()).isOne();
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
            assertThat(json("reader", "gpus/").toString())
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

    @Test
    void aRuleIsNamedOnlyToThoseWhoMayReadItsJob() throws Exception {
        var job = controller.pipeline(
                "parallel a: { gpuNode { semaphore 'ruled' } }, b: { gpuNode { semaphore 'ruled' } }");
        var rule = new SharingRule(job.getName());
        rule.setMaxCards(1);
        SharingConfiguration.get().setRules(List.of(rule));
        SemaphoreStep.waitForStart("ruled/1", job.scheduleBuild2(0).waitForStart());
        awaitQueued("the rule for " + job.getName());
        assertThat(text("admin", "gpus/", "gpu-waiting")).contains("the rule for " + job.getName());
        assertThat(text("reader", "gpus/", "gpu-waiting"))
                .contains("a rule limits")
                .doesNotContain(job.getName());
    }

    @Test
    void aProbeThatIsStillRunningVouchesForNothing() throws Exception {
        machine.hangDriver();
        var probe = Prober.get().probe(agent.toComputer());
        assertThat(text("reader", "computer/agent/gpus/", "gpu-cards"))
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
            status(
                    "admin",
                    HttpMethod.POST,
                    "computer/agent/gpus/takeOutOfService?id=" + machine.nvidiaId(0) + "&reason=" + reason);
        }
        machine.breakDriver("Unknown Error");
        Cards.probe(agent);
        assertThat(text("reader", "gpus/", "gpu-cards"))
                .contains("Out of service", "admin: cable", "Faulty", "Unknown Error")
                .containsOnlyOnce("admin: fan");
    }

    @Test
    void aNodeWithTwoKindsOfCardShowsEachAndWhoKeepsOne() throws Exception {
        var mixed = controller.agent(
                "mixed", controller.newMachine().nvidia(FakeGpuMachine.H100, 1).nvidia(FakeGpuMachine.T4, 2), 3);
        var kinds = as("reader").goTo("computer/mixed/gpus/").querySelectorAll("#gpu-labels .jenkins-card");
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
        assertThat(text("admin", "computer/mixed/gpus/", "gpu-cards"))
                .contains(large.getFullDisplayName(), "Kept for it", ", since ")
                .containsOnlyOnce("Free");
        var fleet = json("reader", "gpus/");
        assertThat(Stream.of("cards", "free", "held", "kept")
                        .map(total -> fleet.get("totals").get(total).asInt()))
                .containsExactly(4, 2, 1, 1);
        assertThat(fleet.get("nodes").findValue("since").asLong())
                .isBetween(holder.getStartTimeInMillis(), System.currentTimeMillis());
        SemaphoreStep.success("pasted/1", null);
        j.waitForCompletion(large);
        mixed.toComputer().disconnect(null).get();
        j.jenkins.removeNode(mixed);
    }

    static String check(Class<?> form, String query) throws Exception {
        var request = new WebRequest(
                new URL(j.getURL(), "descriptorByName/" + form.getName() + "/check" + query), HttpMethod.POST);
        return as("admin").getPage(request).getWebResponse().getContentAsString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "1.5", "99999999999"})
    void aNumberThatWillNotDoIsRefusedAsItIsTypedAndAsItIsSaved(String typed) throws Exception {
        assertThat(check(GpuNodeProperty.class, "BuildsPerCard?value=" + typed)).contains("error", "whole number");
        assertThat(check(GpuBuildWrapper.class, "Count?value=" + typed)).contains("error", "whole number");

        var spare = new DumbSlave("spare", "/unused", new JNLPLauncher());
        spare.getNodeProperties().add(new GpuNodeProperty());
        j.jenkins.addNode(spare);
        var form = as("admin")
                .withJavaScriptEnabled(true)
                .goTo("computer/spare/configure")
                .getFormByName("config");
        form.setNoValidate(true);
        form.getInputByName("_.buildsPerCard").setValue(typed);
        var answer = j.submit(form).getWebResponse();
        assertThat(answer.getStatusCode()).isEqualTo(400);
        assertThat(answer.getContentAsString()).contains("Builds per card must be a whole number");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            Label?value=sm_80          | 1 node can supply 1 card
            Count?value=2&label=sm_80  | No node can supply 2 cards
            Label?value=gfx90a         | No node can supply 1 card
            Label?value=nvidai         | Did you mean
            Label?value=(sm_80         | error""")
    void aLabelIsHeldAgainstTheFleet(String typed, String hint) throws Exception {
        assertThat(check(GpuBuildWrapper.class, typed)).contains(hint);
    }

    @Test
    void aRulesLimitIsNotDroppedForBeingAFraction() throws Exception {
        assertThat(check(SharingRule.class, "MaxCards?value=1.5")).contains("error", "whole number");
        assertThat(check(SharingRule.class, "MaxCards?value=")).doesNotContain("error");
        var rule = new SharingRule("research");
        rule.setMaxCards(2);
        SharingConfiguration.get().setRules(List.of(rule));
        var form = as("admin").withJavaScriptEnabled(true).goTo("configure").getFormByName("config");
        form.getInputByName("_.maxCards").setValue("1.5");
        assertThat(j.submit(form).getWebResponse().getStatusCode()).isEqualTo(400);
        assertThat(SharingConfiguration.get().getRules())
                .extracting(SharingRule::getMaxCards)
                .containsExactly(2);
    }

    @ParameterizedTest
    @CsvSource({"version, 6.0.2, 12.1", "components, hipblas, cublas", "architectures, gfx90a, 80"})
    void rocmsHelpHasItsOwnExamples(String field, String own, String cudas) throws Exception {
        String help = "descriptor/" + WithRocmStep.class.getName() + "/help/" + field;
        assertThat(as("reader").goTo(help).asNormalizedText()).contains(own).doesNotContain(cudas);
    }

    @Test
    void theHelpOfEveryStepOfTheLibraryKeepsItsColumns() throws Exception {
        var link = as("admin").goTo("pipeline-syntax/globals").<HtmlLink>querySelector("link[href*=libraryHelp]");
        String style = link.getWebResponse(true).getContentAsString();
        assertThat(Checkout.root().resolve("vars").toFile().list((folder, name) -> name.endsWith(".txt")))
                .isNotEmpty()
                .allSatisfy(help -> assertThat(style).containsPattern("#" + help.replace(".txt", "\\b")));
        assertThat(as("admin").goTo("gpus/").asXml()).doesNotContain("libraryHelp");
    }

    @Test
    void aBuildStartsWithNoFurtherTriggerOnceTheOnlyCardIsPutBack() throws Exception {
        HtmlForm takeOut = as("admin").goTo("computer/agent/gpus/").querySelector("form[action=takeOutOfService]");
        takeOut.getInputByName("reason").setValue("noisy fan");
        HtmlForm putBack = j.submit(takeOut).querySelector("form[action=putBack]");
        assertThat(json("reader", "computer/agent/gpus/").at("/cards/0/reason").asText())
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
        assertThat(status("reader", HttpMethod.POST, path)).isEqualTo(403);
        assertThat(status("admin", HttpMethod.GET, path)).isEqualTo(404);
        assertThat(json("admin", "computer/agent/gpus/").at("/cards/0/usable").asBoolean())
                .isTrue();
    }

    @Test
    void oneNodesPageHasNoSayOverAnothersCard() throws Exception {
        assertThat(status(
                        "admin",
                        HttpMethod.POST,
                        "computer/(built-in)/gpus/takeOutOfService?id=" + machine.nvidiaId(0)))
                .isEqualTo(400);
    }
}
