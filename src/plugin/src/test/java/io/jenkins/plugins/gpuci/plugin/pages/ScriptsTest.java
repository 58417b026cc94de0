package io.jenkins.plugins.gpuci.plugin.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hudson.model.TimeZoneProperty;
import hudson.model.User;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Browser;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.Visitors;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts of the pages of the fleet and its usage. */
@Tag("toolchains")
class ScriptsTest {
    static final ZoneId USERS_ZONE = ZoneId.of("Asia/Kathmandu");
    static final String CHART = "echarts.getInstanceByDom(document.querySelector('.gpu-usage-chart'))";

    @RegisterExtension
    static final Controller controller = new Controller();

    @RegisterExtension
    static final Browser browser = new Browser(controller);

    static FakeGpuMachine machine;

    @BeforeAll
    static void connectAndSecure() throws Exception {
        machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 1);
        machine.set(0, "utilization.gpu", "87").set(0, "memory.used", "900");
        controller.agent("agent", machine, 2);
        new Visitors(controller).admitAdminAndReader();
    }

    @BeforeEach
    void signIn() throws Exception {
        browser.signIn("admin");
    }

    @Test
    void aRefreshKeepsWhatIsBeingTyped() throws Exception {
        browser.open("computer/agent/gpus/");
        browser.type("[name=reason]", "noisy fan");
        var holder = controller.start("gpuNode { semaphore 'refresh' }");
        browser.await("document.querySelector('#gpu-cards a[href$=\"" + holder.getUrl() + "\"]')");
        assertThat(browser.evaluate("document.activeElement.value").asText()).isEqualTo("noisy fan");
    }

    @Test
    void bothChartsDrawWhatWasMeasuredInTheUsersTimeZone() throws Exception {
        User.getById("admin", true).addProperty(new TimeZoneProperty(USERS_ZONE.getId()));
        var run = controller.start(
                "@Library('gpu-ci') _\nrunCells(cells: [[name: 'a']]) { gpuNode { semaphore 'charts' } }");
        Controller.await("the card is sampled", () -> machine.loops().contains(true));
        Thread.sleep(1500);
        SemaphoreStep.success("charts/1", null);
        controller.rule().waitForCompletion(run);
        Controller.await("it is reported", () -> run.getAction(BuildUsage.class).isMeasured());

        openChart(run.getUrl() + "cells/a/");
        assertThat(browser.evaluate(CHART + ".getOption().series.length").asInt())
                .isEqualTo(2);
        openChart(run.getUrl() + "gpus/");
        assertThat(browser.evaluate(CHART + ".getOption().series.map(line => line.data.find(at => at[1])[1])"))
                .hasToString("[87,900]");
        assertThat(browser.evaluate(CHART + ".getOption().xAxis[1].axisLabel.formatter(0)")
                        .asText())
                .startsWith(format(Instant.EPOCH, "h:mm:ss"));

        openChart("gpus/usage/?period=week");
        Instant first = Instant.parse(new Visitors(controller)
                .json("admin", "gpus/usage/")
                .at("/steps/0/name")
                .asText());
        assertThat(browser.evaluate(CHART + ".getOption().xAxis[0].data").toString())
                .contains(format(first, "MMM d, h:mm"));
        assertThat(browser.evaluate(CHART + ".getZr().storage.getDisplayList().map(shape => shape.style.text)"))
                .extracting(JsonNode::asText)
                .contains(format(first.plus(Duration.ofDays(3)), "MMM d"));
        assertThat(browser.evaluate(CHART + ".getOption().series.map(bars => bars.name)"))
                .hasToString("[\"Busy\",\"Held, idle\",\"Not measured\"]");
    }

    @Test
    void aNodesCardsAreATableOnADesktopAndFitOnAPhone() throws Exception {
        controller.start("gpuNode { semaphore 'layout' }");
        browser.open("computer/agent/gpus/");
        browser.await("document.querySelector('#gpu-cards a')");
        assertThat(browser.text("#gpu-cards")).startsWith("Card\tHealth\tHolder\tService");
        assertThat(browser.scrollsSideways()).isFalse();
        browser.setWidth(Browser.PHONE);
        assertThat(browser.scrollsSideways()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {Browser.DESKTOP, Browser.PHONE})
    void theLibrarysHelpIsNotCutOff(int width) throws Exception {
        browser.setWidth(width);
        browser.open("pipeline-syntax/globals");
        String help = "document.querySelector('#gpuPipeline + dd > .help')";
        assertThat(browser.evaluate(help + ".scrollWidth").asInt())
                .isEqualTo(browser.evaluate(help + ".clientWidth").asInt())
                .isLessThan(width);
    }

    static String format(Instant time, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US)
                .withZone(USERS_ZONE)
                .format(time);
    }

    static void openChart(String path) throws Exception {
        browser.open(path);
        browser.await("document.querySelector('.gpu-usage-chart canvas')");
    }
}
