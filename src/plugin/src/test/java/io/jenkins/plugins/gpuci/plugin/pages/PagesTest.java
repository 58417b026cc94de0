package io.jenkins.plugins.gpuci.plugin.pages;

import static io.jenkins.plugins.gpuci.plugin.support.Cards.awaitQueued;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.ExtensionList;
import hudson.model.Item;
import hudson.model.Node;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.net.URL;
import java.util.List;
import jenkins.model.Jenkins;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.html.HtmlForm;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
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
        try {
            assertThat(status("admin", HttpMethod.POST, "computer/agent/gpus/probe"))
                    .isEqualTo(200);
            for (String path :
                    List.of("gpus/", "computer/agent/gpus/", "manage/", run.getUrl(), run.getUrl() + "gpus/")) {
                var page = as("admin").goTo(path);
                assertThat(page.asNormalizedText()).as(path).contains(MARKUP).doesNotContain("x".repeat(500));
                assertThat(page.getElementById("injected")).as(path).isNull();
            }
        } finally {
            machine.mendDriver();
            Cards.probe(agent);
        }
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
