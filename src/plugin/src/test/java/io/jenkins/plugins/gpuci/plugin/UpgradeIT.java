package io.jenkins.plugins.gpuci.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.FilePath;
import io.jenkins.plugins.gpuci.fixtures.EarlierRelease;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.JenkinsProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens a Jenkins home that an earlier release saved as it shut down: settings, finished builds, two that hold a card,
 * three that wait for one, and a card out of service.
 */
class UpgradeIT {
    static final String CARD = "GPU-5a7ed000-0000-0000-0000-00000000000";

    @ParameterizedTest
    @MethodSource("io.jenkins.plugins.gpuci.fixtures.EarlierRelease#all")
    void itsHomeResumes(EarlierRelease release, @TempDir Path folder) throws Exception {
        var machine = new FakeGpuMachine(folder.resolve("machine")).nvidia(FakeGpuMachine.A100, 3);
        IntStream.range(0, 3).forEach(card -> machine.set(card, "uuid", CARD + card));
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
}
