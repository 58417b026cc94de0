package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.FilePath;
import io.jenkins.plugins.gpuci.fixtures.EarlierRelease;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens a Jenkins home that an earlier release saved as it shut down: settings, finished builds, two that hold a card,
 * three that wait for one, and a card out of service. A release with cells also saved usage, a sharing rule, a finished
 * {@code gpuPipeline}, and one that holds a fourth card.
 */
class UpgradeIT {
    static final String CARD = "GPU-5a7ed000-0000-0000-0000-00000000000";

    @ParameterizedTest
    @MethodSource("io.jenkins.plugins.gpuci.fixtures.EarlierRelease#all")
    void itsHomeResumes(EarlierRelease release, @TempDir Path folder) throws Exception {
        var machine = new FakeGpuMachine(folder.resolve("machine")).nvidia(FakeGpuMachine.A100, 3);
        boolean hasCells = Files.exists(release.folder().resolve("home/jobs/holding-cell"));
        machine.nvidia(FakeGpuMachine.T4, hasCells ? 1 : 0);
        IntStream.range(0, hasCells ? 4 : 3).forEach(card -> machine.set(card, "uuid", CARD + card));
        try (var jenkins = new JenkinsProcess(folder)) {
            new FilePath(release.folder().resolve("home").toFile())
                    .copyRecursiveTo(new FilePath(jenkins.home().toFile()));
            Path node = jenkins.home().resolve("nodes/agent/config.xml");
            Files.writeString(
                    node,
                    Files.readString(node)
                            .replace(
                                    "/var/lib/jenkins-agent",
                                    folder.resolve("agent").toString()));
            if (hasCells) {
                restoreTheCellsLibrary(release, jenkins.home());
                moveUsageToThisHour(jenkins.home());
            }
            jenkins.start(Map.of());
            jenkins.connect("agent", machine.environment());

            Controller.await(
                    "three wait", () -> jenkins.json("gpus/").path("waiting").size() == 3);
            var cards = jenkins.json("computer/agent/gpus/").path("cards");
            assertThat(cards.at("/0/holders/0/name").asText()).isEqualTo("holding-agent #1");
            assertThat(cards.at("/1/holders/0/name").asText()).isEqualTo("holding-block #1");
            assertThat(cards.at("/2/reason").asText()).contains("noisy fan");
            assertThat(jenkins.json("job/finished/1/gpus/").at("/cards/0/id").asText())
                    .isEqualTo(CARD + 0);
            assertThat(jenkins.get("job/timed-out/1/")).contains("Timed out waiting for 1 card");
            assertThat(
                            jenkins.groovy(
                                    """
                    import io.jenkins.plugins.gpuci.plugin.tools.installations.CudaInstallation
                    import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration
                    def settings = ExtensionList.lookupSingleton(ToolchainConfiguration)
                    def installer = Jenkins.get().getDescriptorOrDie(CudaInstallation).installations[0].properties[0].installers[0]
                    print([settings.sources, settings.mirrors*.url, settings.checksums*.archive, settings.storeLimit,
                           settings.downloadOnController, installer.version, installer.components])"""))
                    .isEqualTo(
                            "[[system, vendor], [http://127.0.0.1:9/cuda/], [rocm.tar.gz], 100GB, true, 12.1, cublas]");

            if (hasCells) {
                assertThatTheNewerRecordsOpen(jenkins);
                assertThatTheCellFailsAndItsCardAndParametersGoOn(jenkins);
            }

            for (var holder : Map.of("holding-agent", 0, "holding-block", 1).entrySet()) {
                String build = "job/" + holder.getKey() + "/1/";
                jenkins.awaitLog(build, "Ready to run");
                jenkins.post(build + "input/Go/proceedEmpty", "");
                assertThat(jenkins.awaitLog(build, "Finished: SUCCESS")).contains("kept " + CARD + holder.getValue());
            }
            assertThat(jenkins.awaitLog("job/queued/1/", "Finished: SUCCESS"))
                    .contains("got " + CARD + "0," + CARD + 1);
            assertThat(jenkins.awaitLog("job/waiting/1/", "Finished: SUCCESS"))
                    .contains("got " + CARD)
                    .doesNotContain(CARD + 2);
            assertThat(jenkins.awaitLog("job/freestyle/1/", "Finished: SUCCESS"))
                    .contains("Leased");
            assertThat(
                            jenkins.groovy(
                                    "print ExtensionList.lookupSingleton(hudson.diagnosis.OldDataMonitor).data.values()*.extra"))
                    .as("what could not be read")
                    .isEqualTo("[]");
        }
    }

    private static void restoreTheCellsLibrary(EarlierRelease release, Path home) throws Exception {
        Path build = home.resolve("jobs/holding-cell/builds/1");
        String name =
                StringUtils.substringBetween(Files.readString(build.resolve("build.xml")), "<directoryName>", "<");
        release.unpack("library.tar.gz", build.resolve("libs/" + name));
    }

    /** Or it would be too old to keep. */
    private static void moveUsageToThisHour(Path home) throws IOException {
        Path hours = home.resolve("gpu-ci-usage/hours");
        String now = Instant.now().truncatedTo(ChronoUnit.HOURS).toString().replace(":00:00", "");
        Files.move(hours.toFile().listFiles()[0].toPath(), hours.resolve(now + ".json"));
    }

    private static void assertThatTheNewerRecordsOpen(JenkinsProcess jenkins) throws Exception {
        assertThat(jenkins.json("gpus/usage/").path("projects"))
                .filteredOn(project -> project.path("name").asText().equals("finished-cells"))
                .extracting(project -> Math.round(project.path("heldHours").asDouble() * 3_600_000))
                .containsExactly(2019L);
        var used = jenkins.json("job/finished-cells/1/gpus/");
        assertThat(used.at("/leases/0/heldMillis").asLong()).isEqualTo(2019);
        assertThat(used.at("/leases/0/cards/0/id").asText()).isEqualTo(CARD + 3);
        assertThat(used.at("/toolchains/0/version").asText()).isEqualTo("12.1.1");
        assertThat(jenkins.get("job/finished-cells/1/")).contains("cuda-12.1");
        assertThat(jenkins.json("job/finished-cells/1/cells/cuda-12.1/").path("phases"))
                .map(phase -> phase.path("name").asText() + " "
                        + (phase.path("end").asLong() - phase.path("start").asLong()))
                .containsExactly("agent 123", "checkout 8509", "toolchain 3740", "test 2174");
        assertThat(jenkins.get("job/finished-cells/1/cells/cuda-12.1/log")).contains("Leased");
        assertThat(jenkins.get("job/finished-cells/1/flowGraphTable/")).contains("cuda-12.1");
        assertThat(
                        jenkins.groovy(
                                """
                import io.jenkins.plugins.gpuci.plugin.cells.CellSummary
                import io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration
                import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration
                def rule = SharingConfiguration.get().rules[0]
                def cell = CellSummary.entriesOf(Jenkins.get().getItem('finished-cells').firstBuild)[0].cell
                print([rule.path, rule.maxCards, rule.priority, DetectionConfiguration.get().nodes, cell.name, cell.outcome])"""))
                .isEqualTo("[queued, 2, 5, !built-in, cuda-12.1, PASSED]");
    }

    private static void assertThatTheCellFailsAndItsCardAndParametersGoOn(JenkinsProcess jenkins) throws Exception {
        assertThat(jenkins.awaitLog("job/holding-cell/1/", "Finished: FAILURE"))
                .containsOnlyOnce("does not match the gpu-ci plugin");
        jenkins.groovy(
                """
                def job = Jenkins.get().getItem('finished-cells')
                job.definition = new org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition('''
                    def values = gpuCiParameters(call: 1, properties: [], parameters: [[name: 'CUDA_VERSIONS', defaultValue: '13']])
                    gpuNode('sm_75') { echo "got ${values} on ${env.CUDA_VISIBLE_DEVICES}" }''', true)
                job.scheduleBuild2(0)""");
        assertThat(jenkins.awaitLog("job/finished-cells/2/", "Finished: SUCCESS"))
                .contains("earlier default, '12.1'", "got [CUDA_VERSIONS:13] on " + CARD + 3);
    }
}
