package io.jenkins.plugins.gpuci.engine.card.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedInventoryTest {
    @Test
    void everythingThatAProbeFindsComesBack(@TempDir Path folder) throws Exception {
        var machine = new FakeGpuMachine(folder)
                .nvidia(FakeGpuMachine.H100, 2)
                .mig(0, "3g.40gb")
                .lost(1, true)
                .amd(FakeGpuMachine.RYZEN_DISPLAY, 1)
                .file("/etc/OpenCL/vendors/amd.icd", "libamdocl64.so");
        var saved =
                new SavedInventory(MachineProbe.inventory(Host.of(machine.environment())), Instant.ofEpochMilli(1234));
        assertThat(SavedInventory.fromJson(saved.toJson())).isEqualTo(saved);
    }

    @Test
    void theFirstFormatOpens() throws Exception {
        var saved = SavedInventory.fromJson(
                """
                {"format": 1, "epochMillis": 0, "inventory": {"os": "LINUX", "openCl": true, "toolchains": ["cuda-12.1"],
                 "detection": {"problems": [], "cards": [{"vendor": "AMD", "id": "GPU-1", "model": null, "arch": "gfx1036",
                  "memoryMiB": 512, "driverVersion": null, "migProfile": null, "busId": null, "fault": null, "traits": ["INTEGRATED"],
                  "access": {"selector": "0", "deviceFiles": ["/dev/kfd"], "groups": [44], "otherMasks": "LEAVE"}}]}}}""");
        assertThat(saved.inventory().labels())
                .containsExactly("amd", "cuda-12.1", "gfx1036", "gpu", "integrated", "opencl", "os-linux");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{\"format\": 2}",
                "{\"format\": 1}",
                "{\"format\": 1, \"inventory\": {}}",
                "{\"form"
            })
    void anythingElseIsRefused(String json) {
        assertThatThrownBy(() -> SavedInventory.fromJson(json)).isInstanceOf(GpuCiException.class);
    }
}
