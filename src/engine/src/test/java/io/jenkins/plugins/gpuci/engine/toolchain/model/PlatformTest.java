package io.jenkins.plugins.gpuci.engine.toolchain.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
    @ParameterizedTest
    @CsvSource({
        "/etc/nv_tegra_release, '# R36 (release), REVISION: 4.3', linux-aarch64",
        "/etc/nv_tegra_release, '# R38 (release), REVISION: 2.0', linux-sbsa",
        "/etc/os-release, ID=ubuntu, linux-sbsa"
    })
    void aJetsonHasArchivesOfItsOwnUpToJetPack6(String file, String text, String id, @TempDir Path folder)
            throws Exception {
        var host =
                new Host(Os.LINUX, new FakeGpuMachine(folder).file(file, text).sysroot(), Map.of());
        String processor = System.setProperty("os.arch", "aarch64");
        try {
            assertThat(Platform.of(host).id()).isEqualTo(id);
        } finally {
            System.setProperty("os.arch", processor);
        }
    }
}
