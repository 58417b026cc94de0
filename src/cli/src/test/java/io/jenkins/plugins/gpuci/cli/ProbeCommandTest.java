package io.jenkins.plugins.gpuci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbeCommandTest {
    @TempDir
    Path folder;

    @Test
    void jsonHasEveryFieldAndNullForTheUnknown() throws Exception {
        var machine = new FakeGpuMachine(folder).nvidia(FakeGpuMachine.P400, 2).lost(1, true);
        var result = Cli.run(machine.environment(), "probe", "--json");
        assertThat(result.status()).isZero();
        var json = new ObjectMapper();
        assertThat(json.readTree(result.out()))
                .isEqualTo(json.readTree(
                        """
                {"gpus": [
                   {"vendor": "nvidia", "id": "%s", "model": "Quadro P400", "arch": "sm_61", "memoryMiB": 1998,
                    "usable": true, "reason": null,
                    "labels": ["gpu", "nvidia", "nvidia-quadro-p400", "runs-cuda-11", "runs-cuda-12", "sm_60-or-newer", "sm_61"]},
                   {"vendor": "nvidia", "id": null, "model": null, "arch": null, "memoryMiB": null, "usable": false,
                    "reason": "Unable to determine the device handle for GPU0000:1B:00.0: GPU is lost.",
                    "labels": ["gpu", "nvidia"]}],
                 "labels": ["gpu", "nvidia", "nvidia-quadro-p400", "os-linux", "runs-cuda-11", "runs-cuda-12", "sm_60-or-newer", "sm_61"],
                 "problems": []}"""
                                .formatted(machine.nvidiaId(0))));
    }

    @Test
    void aBrokenDriverIsAnAnswer() {
        var machine = new FakeGpuMachine(folder.resolve("a"))
                .nvidia(FakeGpuMachine.T4, 1)
                .breakDriver("version mismatch");
        var other = new FakeGpuMachine(folder.resolve("b")).amd(FakeGpuMachine.MI210, 1);
        var result = Cli.run(
                machine.environment(), "probe", "--sysroot", other.sysroot().toString());
        assertThat(result.status()).isZero();
        assertThat(result.out())
                .contains("AMD Instinct MI210, gfx90a, 65520 MiB", "Problem: nvidia-smi failed with status 18");
    }

    @Test
    void aMissingSysrootIsWrongUsage() {
        assertThat(Cli.run(
                                Map.of(),
                                "probe",
                                "--sysroot",
                                folder.resolve("none").toString())
                        .status())
                .isEqualTo(2);
    }
}
