package io.jenkins.plugins.gpuci.engine.card.label;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CardLabelsTest {
    static Card card(String model, String arch, int memoryMiB, String driver) {
        return new Card(Vendor.NVIDIA, "GPU-1", model, arch, memoryMiB, driver, null, null, Access.by("GPU-1"), null);
    }

    @Test
    void aCardHasEveryLabelThatIsTrueOfIt() {
        assertThat(CardLabels.of(card("Tesla T4", "sm_75", 15360, "535.129.03")))
                .containsExactlyInAnyOrder(
                        "gpu",
                        "nvidia",
                        "nvidia-tesla-t4",
                        "sm_75",
                        "sm_60-or-newer",
                        "sm_70-or-newer",
                        "sm_75-or-newer",
                        "vram-4gb-or-more",
                        "vram-8gb-or-more",
                        "vram-12gb-or-more",
                        "vram-16gb-or-more",
                        "runs-cuda-11",
                        "runs-cuda-12");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "H100 80GB, 81559, 80", "H100 NVL 94GB, 95830, 80", "H200 141GB, 143771, 128", "B200 180GB, 183359, 128",
        "A10G 24GB, 23028, 24", "L40S 48GB, 46068, 48", "RTX 2080 Ti 11GB, 11264, 8", "RTX 4080 16GB, 16376, 16",
        "MI300X 192GB, 196592, 192", "P400 2GB, 1998, 0"
    })
    void memoryCountsAsItIsSold(String model, int memoryMiB, int largest) {
        assertThat(CardLabels.of(card(model, null, memoryMiB, null)).stream()
                        .filter(label -> label.startsWith("vram-"))
                        .mapToInt(label -> Integer.parseInt(label.replaceAll("\\D", "")))
                        .max()
                        .orElse(0))
                .isEqualTo(largest);
    }

    @ParameterizedTest
    @CsvSource({
        "sm_61, 580.65.06, 11 12",
        "sm_90, 580.65.06, 11 12 13",
        "sm_120, 591.86, 12 13",
        "sm_37, 470.57.02, 11",
        "sm_75, 440.33, ''"
    })
    void cudaReleasesNeedBothDriverAndArchitecture(String arch, String driver, String majors) {
        assertThat(CardLabels.of(card("A", arch, 1, driver)).stream()
                        .filter(label -> label.startsWith("runs-cuda-"))
                        .map(label -> label.substring("runs-cuda-".length()))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(majors);
    }

    @Property(seed = "1", tries = 300)
    void whateverAnAgentReportsGivesPlainLabelsOfItsOwnVendor(@ForAll String model, @ForAll String arch) {
        assertThat(CardLabels.of(card(model, arch, 1, arch)))
                .allMatch(label -> label.matches("gpu|nvidia(-[a-z0-9._-]*[a-z0-9_])?"));
    }

    @Test
    void anArchitectureCannotPassForAnotherLabel() {
        assertThat(CardLabels.of(card(null, "amd", 1, null))).containsExactly("gpu", "nvidia");
    }
}
