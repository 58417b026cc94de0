package io.jenkins.plugins.gpuci.engine.card.amd;

import static io.jenkins.plugins.gpuci.engine.card.Probes.probe;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI300X;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.RX_6600;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.RYZEN_DISPLAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
        assertThat(CardLabels.of(cards.get(0))).containsExactly("amd", "amd-radeon-rx-7900-xtx", "gfx1100", "gpu");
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

    @ParameterizedTest
    @CsvSource({
        "OTHER=1,                          OTHER=1,                          gfx1032, gfx1036",
        "HSA_OVERRIDE_GFX_VERSION=10.3.0,  OTHER=1,                          gfx1030, gfx1030",
        "HSA_OVERRIDE_GFX_VERSION_1=10.3.0, OTHER=1,                         gfx1030, gfx1036",
        "HSA_OVERRIDE_GFX_VERSION=10.3.0, HSA_OVERRIDE_GFX_VERSION_2=9.0.10, gfx1030, gfx90a"
    })
    void aCardHasTheTargetThatRocmIsToldToUse(String one, String other, String radeon, String chip) throws Exception {
        assertThat(probe(machine.amd(RX_6600, 1).amd(RYZEN_DISPLAY, 1), one, other)
                        .cards())
                .extracting(Card::arch, card -> card.has(Trait.INTEGRATED))
                .containsExactly(tuple(radeon, false), tuple(chip, true));
    }

    @Test
    void anOverrideThatRocmRefusesWithdrawsTheCard() throws Exception {
        assertThat(probe(machine.amd(RX_6600, 1), "HSA_OVERRIDE_GFX_VERSION=gfx1030")
                        .cards()
                        .get(0)
                        .fault())
                .contains("HSA_OVERRIDE_GFX_VERSION is 'gfx1030'", "10.3.0");
    }

    @Test
    void memoryWithoutBanksComesFromAmdgpuOrIsAProblem() throws Exception {
        Files.delete(machine.amd(MI210, 1).sysroot().resolve(NODES.substring(1) + "1/mem_banks/0/properties"));
        assertThat(probe(machine).problems()).singleElement().asString().contains("no memory banks");
        var found = probe(machine.file("/sys/class/drm/renderD128/device/mem_info_vram_total", "68702699520\n"));
        assertThat(found.cards()).extracting(Card::memoryMiB).containsExactly(65520);
        assertThat(found.problems()).isEmpty();
    }

    @Test
    void underWslCardsComeFromRocminfo() throws Exception {
        machine.file("/dev/dxg", "")
                .program(
                        "rocminfo",
                        """
                #!/bin/sh
                cat <<'END'
                WSL environment detected.
                *******
                Agent 1
                *******
                  Name:                    AMD Ryzen 9 7900
                  Device Type:             CPU
                      Size:                    32000000(0x1e84800) KB
                *******
                Agent 2
                *******
                  Name:                    gfx1100
                  Marketing Name:          AMD Radeon RX 7900 XTX
                  Device Type:             GPU
                  Cacheline Size:          64(0x40)
                  Pool Info:
                    Pool 1
                      Size:                    25149440(0x17fc000) KB
                    Pool 2
                      Size:                    64(0x40) KB
                END
                """);
        assertThat(probe(machine).cards())
                .extracting(Card::model, Card::arch, Card::memoryMiB, Card::usable, card -> card.access()
                        .selector())
                .containsExactly(tuple("AMD Radeon RX 7900 XTX", "gfx1100", 24560, true, "0"));
    }

    @Test
    void wslWithoutRocmSaysWhatToInstallUnlessItHasAnNvidiaCard() throws Exception {
        String path = "PATH=" + machine.file("/dev/dxg", "").bin();
        assertThat(probe(machine, path).problems()).singleElement().asString().contains("ROCm for WSL");
        machine.program("nvidia-smi", "#!/bin/sh\necho 'No devices were found'\n");
        assertThat(probe(machine, path).problems()).noneMatch(problem -> problem.contains("WSL"));
    }

    @Test
    void windowsAsksForTheSdkAndFindsItWithoutARestart() throws Exception {
        machine.program(
                "reg.exe",
                "#!/bin/sh\nprintf '%s' '    MatchingDeviceId    REG_SZ    PCI\\VEN_1002&DEV_744C&REV_C8'\n");
        var windows = new Host(
                Os.WINDOWS,
                machine.sysroot(),
                Map.of(
                        "PATH",
                        machine.bin().toString(),
                        "ProgramFiles",
                        machine.bin().toString()));
        assertThat(Probe.cards(windows).problems()).singleElement().asString().contains("Install AMD's HIP SDK");

        machine.program(
                "AMD/ROCm/6.2/bin/hipInfo.exe", "#!/bin/sh\nprintf 'device# 0\\nName: Radeon\\npciBusID: 3\\n'\n");
        assertThat(Probe.cards(windows).cards()).extracting(Card::model).containsExactly("Radeon");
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
                .extracting(
                        card -> card.access().selector(), Card::busId, card -> String.join(" ", CardLabels.of(card)))
                .containsExactly(
                        tuple("0", "0000:12:00.0", "amd amd-radeon-graphics gfx1036 gpu integrated"),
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
