package io.jenkins.plugins.gpuci.engine.card.nvidia;

import static io.jenkins.plugins.gpuci.engine.card.Probes.probe;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.H100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.P400;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Probes;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NvidiaProbeTest {
    FakeGpuMachine machine;

    @BeforeEach
    void emptyMachine(@TempDir Path folder) {
        machine = new FakeGpuMachine(folder);
    }

    @Test
    void describesMixedModelsAndVendors() throws Exception {
        var found = probe(machine.nvidia(P400, 1).nvidia(H100, 1).amd(MI210, 1));
        assertThat(found.problems()).isEmpty();
        assertThat(found.cards())
                .extracting(Card::id, Card::model, Card::arch, Card::memoryMiB, Card::usable)
                .containsExactly(
                        tuple(machine.nvidiaId(0), "Quadro P400", "sm_61", 1998, true),
                        tuple(machine.nvidiaId(1), "NVIDIA H100 80GB HBM3", "sm_90", 81559, true),
                        tuple(machine.amdId(0), "AMD Instinct MI210", "gfx90a", 65520, true));
    }

    @Test
    void slicesAreCardsAndTheirParentIsNot() throws Exception {
        var found =
                probe(machine.nvidia(H100, 2).mig(0, "3g.40gb", "1c.2g.20gb").mig(1));
        assertThat(found.cards())
                .extracting(Card::migProfile, Card::memoryMiB)
                .containsExactly(tuple("3g.40gb", 40960), tuple("1c.2g.20gb", 20480));
        assertThat(CardLabels.of(found.cards().get(0)))
                .contains("mig", "vram-40gb-or-more")
                .doesNotContain("vram-48gb-or-more");
        assertThat(found.problems()).singleElement().asString().contains("MIG mode but has no slices");
    }

    @Test
    void aLostCardLeavesTheOthersUsable() throws Exception {
        var found = probe(machine.nvidia(A100, 3).lost(1, true));
        assertThat(found.cards()).extracting(Card::usable).containsExactly(true, false, true);
        assertThat(found.cards().get(1).fault()).contains("GPU is lost");
        assertThat(found.cards().get(1).id()).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            textBlock =
                    """
            gpu_recovery_action,                   Drain and Reset,      Drain and Reset
            remapped_rows.failure,                 Yes,                  needs replacing
            remapped_rows.pending,                 Yes,                  repair is pending
            retired_pages.pending,                 Yes,                  repair is pending
            ecc.errors.uncorrected.volatile.total, 3,                    ECC errors since the last reset: 3
            compute_mode,                          Prohibited,           Prohibited
            memory.total,                          [GPU requires reset], needs a reset
            memory.total,                          [Unknown Error],      does not answer
            name,                                  ERR!,                 does not answer
            """)
    void healthSignalsWithdrawACard(String field, String value, String reason) throws Exception {
        var cards = probe(machine.nvidia(A100, 2).set(0, field, value)).cards();
        assertThat(cards.get(0).fault()).contains(reason);
        assertThat(cards.get(1).usable()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"N/A", "[N/A]", "[Not Supported]", "[Insufficient Permissions]"})
    void aFieldWithNoValueIsUnknownAndNoFault(String value) throws Exception {
        machine.nvidia(A100, 1).set(0, "memory.total", value);
        NvidiaReading.NEWER_FIELDS.forEach(field -> machine.set(0, field, value));
        assertThat(probe(machine).cards())
                .extracting(Card::arch, Card::memoryMiB, Card::usable)
                .containsExactly(tuple(null, null, true));
    }

    @Test
    void anErrorInAFeaturesFieldIsNoFault() throws Exception {
        machine.nvidia(A100, 1);
        NvidiaReading.NEWER_FIELDS.forEach(field -> machine.set(0, field, "[Unknown Error]"));
        assertThat(probe(machine).cards()).singleElement().matches(Card::usable);
    }

    @Test
    void aCardThatStopsAnsweringIsNotNamedAfterTheError() throws Exception {
        var healthy = probe(machine.nvidia(A100, 1));
        machine.set(0, "name", "ERR!").set(0, "memory.total", "[Unknown Error]");
        NvidiaReading.NEWER_FIELDS.forEach(field -> machine.set(0, field, "[Unknown Error]"));
        assertThat(CardLabels.of(probe(machine).cards().get(0))).containsExactly("gpu", "nvidia");
        assertThat(probe(machine).remembering(healthy).cards())
                .extracting(Card::model, Card::usable)
                .containsExactly(tuple(A100.name(), false));
    }

    @ParameterizedTest
    @CsvSource({"0a0b0c0d-1111-5222-9333-444455556666, 540.4.0, 8.7", "[N/A], [N/A], [N/A]"})
    void aJetsonIsOneCardThatIsSelectedByNumber(String uuid, String driver, String capability) throws Exception {
        machine.file("/sys/module/nvidia/version", "540.4.0\n")
                .program(
                        "nvidia-smi",
                        """
                #!/bin/sh
                [ "$1" = -L ] && exec echo 'GPU 0: Orin (nvgpu) (UUID: 0a0b0c0d-1111-5222-9333-444455556666)'
                echo '%s, [N/A], [N/A], %s, %s%s'
                """
                                .formatted(
                                        uuid,
                                        driver,
                                        capability,
                                        ", [N/A]".repeat(NvidiaReading.NEWER_FIELDS.size() - 1)));
        var found = probe(machine, "CUDA_VISIBLE_DEVICES=0");
        assertThat(found.problems()).isEmpty();
        assertThat(found.cards())
                .extracting(Card::id, Card::usable)
                .containsExactly(tuple("0a0b0c0d-1111-5222-9333-444455556666", true));
        assertThat(CardLabels.of(found.cards().get(0))).contains("sm_87", "jetson", "runs-cuda-12");
        assertThat(LeaseEnvironment.of(found.cards()))
                .containsEntry("CUDA_VISIBLE_DEVICES", "0")
                .containsEntry("GPU_CI_CONTAINER_FLAGS", "--gpus '\"device=0\"' --runtime nvidia");
    }

    @Test
    void anOldDriverIsAskedAgainWithoutTheFieldsThatItLacks() throws Exception {
        var found = probe(
                machine.nvidia(A100, 1).set(0, "compute_cap", "unknown").set(0, "gpu_recovery_action", "unknown"));
        assertThat(found.cards()).extracting(Card::arch, Card::memoryMiB).containsExactly(tuple(null, 40960));
        assertThat(found.problems()).singleElement().asString().contains("compute capability");
    }

    @Test
    void aBrokenDriverIsAProblemThatSparesTheOtherVendor() throws Exception {
        machine.nvidia(A100, 1).amd(MI210, 1).breakDriver("Failed to initialize NVML: Driver/library version mismatch");
        var found = probe(machine);
        assertThat(found.cards()).extracting(Card::vendor).containsExactly(Vendor.AMD);
        assertThat(found.problems())
                .containsExactly(
                        "nvidia-smi failed with status 18: Failed to initialize NVML: Driver/library version mismatch");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "echo '<html>'", "head -c 100000 /bin/sh", "echo 'GPU 0: A (UUID: GPU-$(id))'"})
    void unreadableOutputIsAShortProblemAndNoCard(String script) throws Exception {
        var found = probe(machine.program("nvidia-smi", "#!/bin/sh\n" + script));
        assertThat(found.cards()).isEmpty();
        assertThat(found.problems())
                .singleElement()
                .asString()
                .contains("cannot be read")
                .hasSizeLessThan(401);
    }

    @Test
    void aHungDriverIsGivenUpOnAndAskedAgainLater() throws Exception {
        machine.nvidia(A100, 1).hangDriver();
        assertThat(Probe.cards(Probes.host(machine), Duration.ofSeconds(1)).problems())
                .containsExactly("nvidia-smi: no answer within 1 s; the driver may be hung");
        machine.mendDriver();
        for (int tries = 0; tries < 100 && probe(machine).cards().isEmpty(); tries++) {
            Thread.sleep(50);
        }
        assertThat(probe(machine).cards()).hasSize(1);
        assertThat(ProcessHandle.current().descendants())
                .noneMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 600"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            '1'       | 1
            '2, 0'    | 0 2
            '0,7,1'   | 0
            '-1'      | ''
            ''        | ''
            'ID2,ID0' | 0 2
            """)
    void theAgentsOwnMaskHidesCards(String mask, String indices) throws Exception {
        machine.nvidia(A100, 3);
        String prefixes =
                mask.replace("ID2", machine.nvidiaId(2).substring(0, 17)).replace("ID0", machine.nvidiaId(0));
        assertThat(probe(machine, "CUDA_VISIBLE_DEVICES=" + prefixes).cards())
                .extracting(Card::id)
                .containsExactlyElementsOf(Stream.of(indices.split(" "))
                        .filter(index -> !index.isEmpty())
                        .map(index -> machine.nvidiaId(Integer.parseInt(index)))
                        .toList());
    }

    @Test
    void aMaskCanNameOneSlice() throws Exception {
        var slice = probe(machine.nvidia(H100, 1).mig(0, "3g.40gb", "2g.20gb"))
                .cards()
                .get(1);
        assertThat(probe(machine, "CUDA_VISIBLE_DEVICES=" + slice.id()).cards()).containsExactly(slice);
    }

    @Test
    void aNumberedMaskOnMixedModelsIsCalledAmbiguous() throws Exception {
        machine.nvidia(P400, 1).nvidia(A100, 1);
        assertThat(probe(machine, "CUDA_VISIBLE_DEVICES=1").problems())
                .singleElement()
                .asString()
                .contains("PCI_BUS_ID");
        assertThat(probe(machine, "CUDA_VISIBLE_DEVICES=1", "CUDA_DEVICE_ORDER=PCI_BUS_ID")
                        .problems())
                .isEmpty();
    }

    @Test
    void anEarlierProbeNamesTheCardsThatFailAndLetsThemReturn() throws Exception {
        var healthy = probe(machine.nvidia(A100, 2));
        var lost = probe(machine.lost(1, true)).remembering(healthy);
        assertThat(lost.cards())
                .extracting(Card::id, Card::arch, Card::usable)
                .containsExactly(tuple(machine.nvidiaId(0), "sm_80", true), tuple(machine.nvidiaId(1), "sm_80", false));

        var broken = probe(machine.breakDriver("mismatch")).remembering(lost);
        assertThat(broken.cards()).hasSize(2).allMatch(card -> card.fault().contains("mismatch"));

        machine.lost(1, false).mendDriver();
        assertThat(probe(machine).remembering(broken)).isEqualTo(healthy);
    }

    @Test
    void aCardThatIsPartitionedAnewIsNotRememberedAsBroken() throws Exception {
        var whole = probe(machine.nvidia(H100, 1));
        var sliced = probe(machine.mig(0, "3g.40gb", "3g.40gb"));
        assertThat(sliced.remembering(whole)).isEqualTo(sliced);
        var lost = probe(machine.lost(0, true)).remembering(sliced);
        assertThat(lost.cards()).hasSize(2).allMatch(card -> card.migProfile() != null && !card.usable());
    }
}
