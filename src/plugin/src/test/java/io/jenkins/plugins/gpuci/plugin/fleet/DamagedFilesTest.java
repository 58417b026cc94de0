package io.jenkins.plugins.gpuci.plugin.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DamagedFilesTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    final Path home = controller.jenkins().getRootDir().toPath();

    @AfterEach
    void deleteWhatWasSetAside() throws Exception {
        new DamagedFiles().doDelete();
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
        assertThat(ExtensionList.lookupSingleton(DamagedFiles.class).getFiles())
                .containsKey(Path.of(file + ".unreadable"));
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
