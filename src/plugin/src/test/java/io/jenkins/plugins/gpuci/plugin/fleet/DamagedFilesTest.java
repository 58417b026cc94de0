package io.jenkins.plugins.gpuci.plugin.fleet;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Result;
import hudson.model.Slave;
import io.jenkins.plugins.gpuci.plugin.steps.GpuBuildWrapper;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.Vendors;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.jvnet.hudson.test.JenkinsRule;

class DamagedFilesTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    final Path home = controller.jenkins().getRootDir().toPath();

    static DamagedFiles monitor() {
        return ExtensionList.lookupSingleton(DamagedFiles.class);
    }

    static void assertRefused(String script, Path file) throws Exception {
        assertThat(JenkinsRule.getLog(controller.build(Result.FAILURE, script)))
                .contains("ERROR: This depends on " + file.getFileName() + ", which is damaged")
                .doesNotContain("\tat ");
    }

    @AfterEach
    void deleteWhatWasSetAside() throws Exception {
        new DamagedFiles().doDelete();
        monitor().doDelete();
    }

    @Test
    void damagedToolchainSettingsAreSetAsideAndReported() throws Exception {
        var settings = ToolchainConfiguration.get();
        settings.setStoreLimit("5GB");
        Path file = home.resolve(settings.getId() + ".xml");
        Files.writeString(file, Files.readString(file).replace("5GB", "7GB"));
        settings.load();
        assertThat(settings.getStoreLimit()).isEqualTo("7GB");

        Files.writeString(file, Files.readString(file).substring(0, 200));
        settings.load();
        assertThat(file).doesNotExist();
        assertThat(monitor().getFiles()).containsKey(Path.of(file + ".unreadable"));
    }

    @Test
    void whatNeedsTheToolchainSettingsIsRefusedUntilTheyAreRestored() throws Exception {
        controller.agent("box", controller.newMachine().nvidia(A100, 1), 1);
        try (var vendors = new Vendors()) {
            vendors.configure();
            Path file = home.resolve(ToolchainConfiguration.get().getId() + ".xml");
            String whole = Files.readString(file);
            Files.writeString(file, whole.replace("ToolchainMirror>", "ToolchainMirrer>"));
            restart();
            // Should the refusal fail, this keeps the build from the vendor's own address.
            vendors.configure();
            String install = "node('box') { withCuda('12.1') {} }";

            assertRefused(install, file);
            controller.build(Result.SUCCESS, "gpuNode {}");
            restart();
            assertRefused(install, file);

            Files.writeString(file, whole);
            Files.delete(Path.of(file + ".unreadable"));
            assertRefused(install, file);
            assertThat(monitor().isActivated()).isTrue();
            restart();
            controller.build(Result.SUCCESS, install);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "gpu-ci-out-of-service.xml, false",
        "io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration.xml, false",
        "io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration.xml, true"
    })
    void noCardIsLeasedUntilSuchAFileIsGivenUp(String name, boolean labelled) throws Exception {
        controller.agent("box", controller.newMachine().nvidia(A100, 1), 1);
        Path file = Files.writeString(home.resolve(name), "<img src=x");
        restart();
        assertRefused("gpuNode {}", file);
        restart();

        assertRefused("node('box') { withGpu {} }", file);
        var freestyle = controller.rule().createFreeStyleProject();
        freestyle.getBuildWrappersList().add(new GpuBuildWrapper());
        controller.rule().assertLogContains(name, controller.rule().buildAndAssertStatus(Result.FAILURE, freestyle));
        assertThat(FleetTest.matches("gpu", controller.jenkins().getNode("box")))
                .isEqualTo(labelled);
        assertRefused("gpuCiAgent(agents: 'box', cards: 'gpu', count: 1) {}", file);
        controller.build(Result.SUCCESS, "node('box') {}; gpuCiAgent(agents: 'box', cards: '', count: 0) {}");

        monitor().doDelete();
        controller.build(Result.SUCCESS, "gpuNode {}");
    }

    static void restart() throws Exception {
        controller.restart();
        controller.rule().waitOnline((Slave) controller.jenkins().getNode("box"));
    }

    @Test
    void everyKindOfFileIsStillReportedAfterARestart() throws Exception {
        List<Path> files = Stream.of(
                        "gpu-ci-leases.json",
                        DetectionConfiguration.get().getId() + ".xml",
                        "nodes/a/gpu-ci-inventory.json",
                        "gpu-ci-usage/hours/1.json")
                .map(name -> home.resolve(name + ".unreadable"))
                .toList();
        for (Path file : files) {
            Files.createDirectories(file.getParent());
            Files.createFile(file);
        }
        Files.createFile(home.resolve("another-plugin.xml.unreadable"));
        assertThat(new DamagedFiles().getFiles()).containsOnlyKeys(files);
    }
}
