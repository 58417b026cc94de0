package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.ExtensionList;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import io.jenkins.plugins.gpuci.engine.lease.history.Capacity;
import io.jenkins.plugins.gpuci.engine.lease.history.CardTime;
import io.jenkins.plugins.gpuci.engine.lease.history.Charge;
import io.jenkins.plugins.gpuci.engine.lease.history.History;
import io.jenkins.plugins.gpuci.engine.lease.history.RequestedCards;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import io.jenkins.plugins.gpuci.plugin.support.Cards;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import jenkins.metrics.api.Metrics;
import jenkins.model.Jenkins;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.jvnet.hudson.test.MockFolder;

class UsagePageTest {
    static final long HOUR = 3_600_000;
    static final String MARKUP = "<img src=x id=injected>";

    @RegisterExtension
    static final Controller controller = new Controller();

    static JenkinsRule j;
    static MockFolder team;

    @BeforeAll
    static void fill() throws Exception {
        j = controller.rule();
        team = j.createFolder("team");
        var open = team.createProject(FreeStyleProject.class, "open");
        team.createProject(FreeStyleProject.class, "closed");
        var formula = j.createFreeStyleProject("=SUM(1,\"2\")");
        j.createFreeStyleProject("secret");
        j.jenkins.setSecurityRealm(j.createDummySecurityRealm());
        j.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.ADMINISTER)
                .everywhere()
                .to("admin")
                .grant(Jenkins.READ, Item.DISCOVER)
                .everywhere()
                .to("reader")
                .grant(Item.READ)
                .onItems(team, open, formula)
                .to("reader"));
        Path folder = j.jenkins.getRootDir().toPath().resolve("gpu-ci-usage");
        var history = new History(folder, (file, cause) -> fail(cause));
        used(history, "team/open", "nvidia", new CardTime(HOUR, HOUR, HOUR / 4));
        used(history, "team/closed", "closed-label", new CardTime(HOUR, HOUR, HOUR / 4));
        used(history, formula.getName(), "-" + MARKUP, new CardTime(HOUR, 0, 0));
        used(history, "secret", "secret-label", new CardTime(HOUR, HOUR, 0));
        used(history, "deleted", "deleted-label", new CardTime(HOUR, HOUR, 0));
        long then = System.currentTimeMillis() - 50 * HOUR;
        history.add(new Capacity.Offered(then, then, Map.of(MARKUP, 10 * HOUR)));
        history.save();
        Files.writeString(folder.resolve("days/2020-01-01T00Z.json"), "{\"format\":1,");
        // The periodic charge may have read the folder while it was empty.
        synchronized (FleetHistory.get()) {
            FieldUtils.writeField(FleetHistory.get(), "loaded", null, true);
        }
    }

    static void used(History history, String job, String label, CardTime time) {
        long then = System.currentTimeMillis() - 50 * HOUR;
        history.add(job, new Charge(then, then, MARKUP, time));
        history.addWait(job, new RequestedCards(1, label), then - 30_000, then);
    }

    static JenkinsRule.WebClient as(String user) {
        return j.createWebClient()
                .withThrowExceptionOnFailingStatusCode(false)
                .withJavaScriptEnabled(false)
                .withBasicApiToken(user);
    }

    static WebResponse get(String user, String path) throws Exception {
        return as(user).loadWebResponse(new WebRequest(new URL(j.getURL(), "gpus/usage/" + path)));
    }

    static JsonNode json(String user, String period) throws Exception {
        return new ObjectMapper()
                .readTree(get(user, "api/json?period=" + period).getContentAsString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "api/json?depth=9", "api/xml", "csv"})
    void namesOnlyWhatTheViewerMayRead(String path) throws Exception {
        assertThat(get("admin", path).getContentAsString()).contains("secret-label", "closed-label", "deleted-label");
        assertThat(get("reader", path).getContentAsString())
                .contains("nvidia")
                .doesNotContain("secret", "closed-label", "deleted");
        assertThat(get("stranger", path).getStatusCode()).isEqualTo(403);
    }

    @Test
    void whatIsHiddenStillCountsAndWhatIsUnknownIsNotZero() throws Exception {
        var usage = json("reader", "week");
        assertThat(usage.at("/total/heldHours").asDouble()).isBetween(5.0, 5.1);
        assertThat(usage.at("/total/measuredHours").asDouble()).isBetween(4.0, 4.1);
        assertThat(usage.at("/total/busyHours").asDouble()).isCloseTo(0.5, within(0.001));
        assertThat(usage.get("projects").findValues("heldHours"))
                .extracting(JsonNode::asInt)
                .containsExactly(2, 1, 2);
        assertThat(usage.at("/projects/1/busyHours").isNull()).isTrue();
        assertThat(usage.at("/projects/2/name").isNull()).isTrue();
        assertThat(json("reader", "day").at("/total/heldHours").asDouble()).isLessThan(1);
        assertThat(json("reader", "90-days").get("steps")).hasSize(90);
        assertThat(get("reader", "?period=year").getStatusCode()).isEqualTo(400);
        assertThat(ExtensionList.lookupSingleton(DamagedFiles.class).getFiles()).hasSize(1);
    }

    @Test
    void namesStayText() throws Exception {
        var page = as("admin").goTo("gpus/usage/");
        assertThat(page.getElementById("injected")).isNull();
        assertThat(page.getElementById("gpu-models").asNormalizedText()).contains(MARKUP, "50%");
        assertThat(get("admin", "csv").getContentAsString().lines())
                .anyMatch(line -> line.matches("project,\"'=SUM\\(1,\"\"2\"\"\\)\",[\\d.]+,1,0,,,,,"))
                .anyMatch(line -> line.matches("wait,\"'-" + MARKUP + "\",,,,,1,1,[\\d.]+,30"));
    }

    @Test
    void aProjectsHoursFollowItsRename() throws Exception {
        team.renameTo("crew");
        try {
            assertThat(json("admin", "week").at("/projects/0/url").asText()).isEqualTo("job/crew/");
        } finally {
            team.renameTo("team");
        }
    }

    @Test
    void metricsHasCardsByStateAndWaiters() throws Exception {
        var machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 2).nvidia(FakeGpuMachine.T4, 1);
        controller.agent("agent", machine, 2);
        OutOfService.get().takeOut(machine.nvidiaId(1), "noisy fan");
        SemaphoreStep.waitForStart("hold/1", controller.start("gpuNode('sm_80') { semaphore 'hold' }"));
        controller.start("gpuNode('sm_80') {}");
        Cards.awaitQueued("in use");
        var gauges = new HashMap<String, Object>();
        Metrics.metricRegistry()
                .getGauges((name, metric) -> name.startsWith("gpu."))
                .forEach((name, gauge) -> gauges.put(name, gauge.getValue()));
        assertThat(gauges)
                .isEqualTo(Map.of(
                        "gpu.cards.held",
                        1,
                        "gpu.cards.out-of-service",
                        1,
                        "gpu.cards.free",
                        1,
                        "gpu.cards.kept",
                        0,
                        "gpu.cards.occupied",
                        0,
                        "gpu.cards.faulty",
                        0,
                        "gpu.cards.offline",
                        0,
                        "gpu.waiters",
                        1));
    }
}
