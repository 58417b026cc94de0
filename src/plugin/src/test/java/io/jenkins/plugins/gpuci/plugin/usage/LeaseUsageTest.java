package io.jenkins.plugins.gpuci.plugin.usage;

import static io.jenkins.plugins.gpuci.plugin.support.Controller.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import hudson.model.Run;
import hudson.model.Slave;
import io.jenkins.plugins.gpuci.engine.card.sampling.LeaseTrace;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import java.nio.file.Files;
import java.util.Collections;
import org.jenkinsci.plugins.workflow.test.steps.SemaphoreStep;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LeaseUsageTest {
    static final String BUSY = "utilization 87% mean, 87% peak; peak memory 900 MiB";

    @RegisterExtension
    static final Controller controller = new Controller();

    static FakeGpuMachine machine;

    @BeforeAll
    static void connect() throws Exception {
        machine = controller.newMachine().nvidia(FakeGpuMachine.A100, 2);
        for (int card = 0; card < 2; card++) {
            machine.set(card, "utilization.gpu", "87").set(card, "memory.used", "900");
        }
        controller.agent("agent", machine, 3);
    }

    static void awaitSamplers(int running) throws Exception {
        await(running + " samplers run", () -> Collections.frequency(machine.loops(), true) == running);
    }

    static void awaitReadings() throws Exception {
        awaitSamplers(1);
        Thread.sleep(1500);
    }

    static BuildUsage saved(Run<?, ?> run) throws Exception {
        await("the build is saved", () -> Files.readString(
                        run.getRootDir().toPath().resolve("build.xml"))
                .contains("UsedLease"));
        run.reload();
        return run.getAction(BuildUsage.class);
    }

    @Test
    void aBlockThatIsTheBuildsLastActIsReportedInItsLogAndRecord() throws Exception {
        var j = controller.rule();
        var run = controller.start("gpuNode(label: 'nvidia', count: 2) { semaphore 'last' }");
        awaitReadings();
        SemaphoreStep.success("last/1", null);
        j.assertBuildStatusSuccess(j.waitForCompletion(run));
        assertThat(run.getLog(100))
                .filteredOn(line -> line.startsWith("Held 2 cards for"))
                .singleElement()
                .asString()
                .contains(BUSY);
        awaitSamplers(0);

        var lease = saved(run).getLeases().get(0);
        assertThat(lease.label).isEqualTo("nvidia");
        assertThat(lease.getCards()).extracting(card -> card.peakMemoryMiB).containsExactly(900, 900);
        var browser = j.createWebClient().withJavaScriptEnabled(false);
        assertThat(browser.getPage(run, "gpus/").asNormalizedText()).contains("87% mean, 87% peak", "900 MiB");
        assertThat(browser.getPage(run).asNormalizedText()).containsOnlyOnce("A100");
        assertThat(j.getJSON(run.getUrl() + "gpus/api/json").getContentAsString())
                .contains("\"peakUtilization\":87", "\"vendor\":\"nvidia\"");
        assertThat(browser.goTo("gpus/usage/").getElementById("gpu-waits").asNormalizedText())
                .contains("Median", "2 \u00d7 nvidia")
                .doesNotContain("#");
    }

    @Test
    void aShortFreestyleLeaseIsUnknownAndStartsNoSampler() throws Exception {
        int samplers = machine.loops().size();
        var job = controller.rule().createFreeStyleProject();
        job.getBuildWrappersList().add(new GpuBuildWrapper());
        var run = controller.rule().buildAndAssertSuccess(job);
        controller.rule().assertLogContains("Held 1 card for", run);
        var lease = saved(run).getLeases().get(0);
        assumeTrue(lease.heldMillis < LeaseTrace.WARM_UP.toMillis());
        controller.rule().assertLogContains("utilization unknown; peak memory unknown", run);
        assertThat(lease.getCards().get(0).meanUtilization).isNull();
        Thread.sleep(2 * LeaseTrace.WARM_UP.toMillis());
        assertThat(machine.loops()).hasSize(samplers);
    }

    @Test
    void theSamplerFollowsItsAgentsConnectionAndARestartLeavesPartialFigures() throws Exception {
        var run = controller.start("gpuNode { semaphore 'long' }");
        awaitReadings();
        var computer = controller.jenkins().getComputer("agent");
        computer.disconnect(null).get();
        awaitSamplers(0);
        computer.connect(true).get();
        awaitSamplers(1);

        controller.restart();
        var j = controller.rule();
        j.waitOnline((Slave) controller.jenkins().getNode("agent"));
        awaitReadings();
        SemaphoreStep.success("long/1", null);
        var resumed = j.waitForCompletion(Controller.reloaded(run));
        j.assertLogContains(BUSY + " (partial: ", j.assertBuildStatusSuccess(resumed));
        awaitSamplers(0);
        assertThat(saved(resumed).getLeases()).singleElement().matches(lease -> lease.partial);

        String project = resumed.getParent().getName();
        resumed.delete();
        var projects =
                j.getJSON("gpus/usage/api/json?period=day").getJSONObject().getJSONArray("projects");
        assertThat(projects.toString()).contains('"' + project + '"');
        assertThat(j.getJSON("gpus/usage/api/json")
                        .getJSONObject()
                        .getJSONArray("waits")
                        .toString())
                .contains("\"label\":\"gpu\"");
    }

    @Test
    void aRecordFromBeforeLeasesWereMeasuredOpens() {
        var usage = (BuildUsage) Run.XSTREAM2.fromXML(
                "<" + BuildUsage.class.getName() + "><cards/><toolchains/></" + BuildUsage.class.getName() + ">");
        usage.onLoad(null);
        assertThat(usage.getLeases()).isEmpty();
    }
}
