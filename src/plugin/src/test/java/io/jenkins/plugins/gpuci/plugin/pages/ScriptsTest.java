package io.jenkins.plugins.gpuci.plugin.pages;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Browser;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.Visitors;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The scripts of the pages of the fleet and its usage. */
@Tag("toolchains")
class ScriptsTest {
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
    void bothChartsDrawWhatWasMeasured() throws Exception {
        var run = controller.start("gpuNode { semaphore 'charts' }");
        Controller.await("the card is sampled", () -> machine.loops().contains(true));
        Thread.sleep(1500);
        SemaphoreStep.success("charts/1", null);
        controller.rule().waitForCompletion(run);
        Controller.await("it is reported", () -> run.getAction(BuildUsage.class).isMeasured());

        openChart(run.getUrl() + "gpus/");
        assertThat(browser.evaluate(CHART + ".getOption().series.map(line => line.data.find(at => at[1])[1])"))
                .hasToString("[87,900]");
        openChart("gpus/usage/");
        assertThat(browser.evaluate(CHART + ".getOption().series.map(bars => bars.name)"))
                .hasToString("[\"Busy\",\"Held, idle\",\"Not measured\"]");
    }

    @Test
    void aSecondChecksumForOneArchiveIsMarked() throws Exception {
        browser.open("manage/configure");
        for (int entry = 1; entry <= 2; entry++) {
            browser.click("[data-field=archive] .repeatable-add");
            browser.type("[data-field=archive] .repeated-chunk:nth-child(" + entry + ") [name='_.archive']", "a.zip\t");
        }
        assertThat(browser.text("[data-field=archive]")).containsOnlyOnce("An earlier checksum is for this archive");
    }

    static void openChart(String path) throws Exception {
        browser.open(path);
        browser.await("document.querySelector('.gpu-usage-chart canvas')");
    }
}
