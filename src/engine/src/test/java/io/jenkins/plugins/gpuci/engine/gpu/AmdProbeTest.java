package io.jenkins.plugins.gpuci.engine.gpu;

import static io.jenkins.plugins.gpuci.engine.gpu.Probes.probe;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI300X;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AmdProbeTest {
    static final String NODES = "/sys/class/kfd/kfd/topology/nodes/";

    @TempDir
    Path folder;

    FakeGpuMachine machine;

    @BeforeEach
    void emptyMachine() {
        machine = new FakeGpuMachine(folder);
    }

    @Test
    void partitionsHaveIdsOfTheirOwnAndAreSelectedByNumber() throws Exception {
        var cards = probe(machine.amd(MI210, 1).amdPartitioned(MI300X, 2)).cards();
        assertThat(cards)
                .extracting(Card::id, card -> card.access().selector(), Card::arch, Card::memoryMiB)
                .containsExactly(
                        tuple(machine.amdId(0), machine.amdId(0), "gfx90a", 65520),
                        tuple(machine.amdId(1), "1", "gfx942", 98296),
                        tuple(machine.amdId(1) + "-1", "2", "gfx942", 98296));
    }

    @Test
    void aCardThatCannotBeOpenedIsUnusableAndNotCounted() throws Exception {
        machine.amd(MI210, 1).amdPartitioned(MI300X, 2);
        Files.delete(machine.sysroot().resolve("dev/dri/renderD128"));
        var cards = probe(machine).cards();
        assertThat(cards.get(0).fault()).startsWith("/dev/dri/renderD128 is missing");
        assertThat(cards).extracting(card -> card.access().selector()).containsExactly(null, "0", "1");
    }

    @Test
    void aConsumerCardIsKnownByItsMachineAndSlotAndNamedByLibdrm() throws Exception {
        var cards = new ArrayList<Card>();
        for (String name : List.of("first", "second")) {
            var radeon = new FakeGpuMachine(folder.resolve(name))
                    .file(
                            NODES + "1/properties",
                            "simd_count 192\nvendor_id 4098\ndevice_id 29772\n"
                                    + "gfx_target_version 110000\nlocation_id 768\ndrm_render_minor 128\nunique_id 0\n")
                    .file("/dev/kfd", "")
                    .file("/dev/dri/renderD128", "")
                    .file("/sys/class/drm/renderD128/device/revision", "0xc8\n")
                    .file(
                            "/usr/share/libdrm/amdgpu.ids",
                            "1.0.0\n744C,\tCC,\tAMD Other\n744C,\tC8,\tAMD Radeon RX 7900 XTX\n");
            cards.addAll(probe(radeon).cards());
        }
        assertThat(cards.get(0).labels()).containsExactly("amd", "amd-radeon-rx-7900-xtx", "gfx1100", "gpu");
        assertThat(cards.get(0).id())
                .endsWith("0000:03:00.0")
                .isNotEqualTo(cards.get(1).id());
        assertThat(cards.get(0).access().selector()).isEqualTo("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "simd_count many\n", "\u0000\u0001"})
    void anUnreadableNodeIsAProblemThatSparesTheRest(String properties) throws Exception {
        var found = probe(machine.amd(MI210, 2).file(NODES + "1/properties", properties));
        assertThat(found.cards()).extracting(Card::id).containsExactly(machine.amdId(1));
        assertThat(found.problems()).singleElement().asString().contains("nodes/1 cannot be read");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            ROCR_VISIBLE_DEVICES=2,1 | HIP_VISIBLE_DEVICES=0  | 2
            ROCR_VISIBLE_DEVICES=1   | HIP_VISIBLE_DEVICES=1  |
            ROCR_VISIBLE_DEVICES=    | OTHER=1                |
            ROCR_VISIBLE_DEVICES=ID1 | HIP_VISIBLE_DEVICES=   | 1
            CUDA_VISIBLE_DEVICES=1   | OTHER=1                | 1
            CUDA_VISIBLE_DEVICES=1   | HIP_VISIBLE_DEVICES=0  | 0
            """)
    void masksApplyAsTheRuntimeAppliesThem(String first, String second, Integer visible) throws Exception {
        machine.amd(MI210, 3);
        assertThat(probe(machine, first.replace("ID1", machine.amdId(1)), second)
                        .cards())
                .extracting(Card::id)
                .isEqualTo(visible == null ? List.of() : List.of(machine.amdId(visible)));
    }

    @Test
    void cudasMaskLeavesAmdCardsAloneBesideNvidiaOnes() throws Exception {
        machine.amd(MI210, 2).nvidia(A100, 2);
        assertThat(probe(machine, "CUDA_VISIBLE_DEVICES=" + machine.nvidiaId(1)).cards())
                .hasSize(3);
    }

    @Test
    void windowsCardsComeFromHipInfo() throws Exception {
        var found = onWindows(
                """
                --------------------------------------------------------------------------------
                device#                           0
                Name:                             AMD Radeon(TM) Graphics
                pciBusID:                         18
                totalGlobalMem:                   0.48 GB
                gcnArchName:                      gfx1036
                --------------------------------------------------------------------------------
                device#                           1
                Name:                             AMD Radeon RX 5700 XT
                pciBusID:                         3
                totalGlobalMem:                   7.98 GB
                gcnArchName:                      gfx1010:xnack-
                peers:
                non-peers:                        device#0 device#1
                """);
        assertThat(found.cards())
                .extracting(card -> card.access().selector(), Card::busId, card -> String.join(" ", card.labels()))
                .containsExactly(
                        tuple("0", "0000:12:00.0", "amd amd-radeon-graphics gfx1036 gpu"),
                        tuple(
                                "1",
                                "0000:03:00.0",
                                "amd amd-radeon-rx-5700-xt gfx1010 gpu vram-4gb-or-more vram-8gb-or-more"));
    }

    @Test
    void hipInfoWithoutCardsIsAProblem() throws Exception {
        assertThat(onWindows("checkHipErrors() HIP API error = 0100\n").problems())
                .singleElement()
                .asString()
                .contains("hipInfo listed no card", "0100");
    }

    private Detection onWindows(String output) throws InterruptedException {
        machine.program("hipInfo.exe", "#!/bin/sh\ncat <<'END'\n" + output.replace("\n", "\r\n") + "END\n");
        return Probe.cards(new Host(Os.WINDOWS, machine.sysroot(), machine.environment()));
    }
}
