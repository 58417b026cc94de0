package io.jenkins.plugins.gpuci.engine.card.vendors;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.amd;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.card;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeaseEnvironmentTest {
    @Test
    void nvidiaCardsGoByUuidAndHideAmdOnes() {
        assertThat(LeaseEnvironment.of(List.of(card("GPU-a", 8), card("GPU-b", 8))))
                .isEqualTo(Map.of(
                        "CUDA_VISIBLE_DEVICES", "GPU-a,GPU-b",
                        "ROCR_VISIBLE_DEVICES", "-1",
                        "HIP_VISIBLE_DEVICES", "-1",
                        "GPU_DEVICE_ORDINAL", "-1",
                        "GPU_CI_DEVICES", "GPU-a,GPU-b",
                        "GPU_CI_ARCHITECTURES", "80",
                        "GPU_CI_CONTAINER_FLAGS", "--gpus '\"device=GPU-a,GPU-b\"'"));
    }

    @Test
    void amdMasksDoNotFilterTwice() {
        assertThat(LeaseEnvironment.of(List.of(amd("GPU-a-3", "3", 131), amd("GPU-b", "GPU-b", 136))))
                .isEqualTo(
                        Map.of(
                                "CUDA_VISIBLE_DEVICES", "-1",
                                "ROCR_VISIBLE_DEVICES", "3,GPU-b",
                                "HIP_VISIBLE_DEVICES", "0,1",
                                "GPU_DEVICE_ORDINAL", "0,1",
                                "GPU_CI_DEVICES", "GPU-a-3,GPU-b",
                                "GPU_CI_ARCHITECTURES", "gfx942",
                                "GPU_CI_CONTAINER_FLAGS",
                                        "--device /dev/kfd --device /dev/dri/renderD131 --device /dev/dri/renderD136 --group-add 44 --group-add 109"));
    }

    @Test
    void windowsHasNoRocrSoHipsMaskSelects() {
        var card = new Card(Vendor.AMD, "AMD-1", null, "gfx1100", null, null, null, null, Access.by("1"), null);
        assertThat(LeaseEnvironment.of(List.of(card)))
                .containsEntry("HIP_VISIBLE_DEVICES", "1")
                .doesNotContainKey("ROCR_VISIBLE_DEVICES");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, OTHER=1,                 CUDA=ID",
        "0, 1, OTHER=1,                 HIP=0 ROCR=ID",
        "0, 2, CUDA_VISIBLE_DEVICES=1,  CUDA=0 HIP=0 ROCR=ID",
        "1, 1, ROCR_VISIBLE_DEVICES=-1, CUDA=ID HIP=-1 ROCR=-1",
        "1, 1, CUDA_VISIBLE_DEVICES=-1, CUDA=-1 HIP=0 ROCR=ID"
    })
    void theOtherVendorIsMaskedOnlyWhereTheHostHasItsCards(
            int nvidia, int amd, String agentsOwn, String masks, @TempDir Path folder) throws Exception {
        var machine = new FakeGpuMachine(folder).amd(FakeGpuMachine.MI210, amd);
        if (nvidia > 0) {
            machine.nvidia(FakeGpuMachine.A100, nvidia);
        }
        var environment = new HashMap<>(machine.environment());
        environment.put(agentsOwn.split("=")[0], agentsOwn.split("=")[1]);
        var cards = Probe.cards(Host.of(environment)).cards();
        assertThat(LeaseEnvironment.of(cards).entrySet().stream()
                        .filter(variable -> variable.getKey().endsWith("_VISIBLE_DEVICES"))
                        .map(variable -> variable.toString().replace("_VISIBLE_DEVICES", "")))
                .containsExactly(masks.replace("ID", cards.get(0).id()).split(" "));
    }

    @Test
    void aCardThatWasSavedWithoutItsSurroundingsStillMasksTheOtherVendor() throws Exception {
        var saved = new ObjectMapper()
                .readValue(
                        """
                {"vendor": "NVIDIA", "id": "GPU-a", "model": "Tesla T4", "arch": "sm_75", "memoryMiB": 15360,
                 "driverVersion": "580.65.06", "migProfile": null, "busId": "0000:1a:00.0",
                 "access": {"selector": "GPU-a", "deviceFiles": [], "groups": []}, "fault": null}""",
                        Card.class);
        assertThat(LeaseEnvironment.of(List.of(saved))).containsEntry("ROCR_VISIBLE_DEVICES", "-1");
    }
}
