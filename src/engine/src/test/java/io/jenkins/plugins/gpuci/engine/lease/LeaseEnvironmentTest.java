package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.engine.lease.Fleets.amd;
import static io.jenkins.plugins.gpuci.engine.lease.Fleets.card;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.gpu.Access;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.gpu.Vendor;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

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
        assertThat(LeaseEnvironment.of(List.of(card))).containsEntry("HIP_VISIBLE_DEVICES", "1");
    }
}
