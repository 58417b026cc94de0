package io.jenkins.plugins.gpuci.engine.card;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Detection over the public recordings, where they are beside the checkout. */
class CorpusDetectionTest {
    @TempDir
    Path folder;

    @BeforeEach
    void needsTheCorpus() {
        assumeTrue(Files.isDirectory(Checkout.corpus()));
    }

    @ParameterizedTest
    @Tag("toolchains")
    @CsvSource(
            textBlock =
                    """
            linux-x86_64__nvidia-geforce-rtx-2080-super__595,   nvidia-geforce-rtx-2080-super, sm_75, 595.71.05, 8192
            linux-x86_64__nvidia-geforce-rtx-2080-super__610,   nvidia-geforce-rtx-2080-super, sm_75, 610.57.04, 8192
            windows-x86_64__nvidia-geforce-rtx-2080-super__591, nvidia-geforce-rtx-2080-super, sm_75, 591.86,    8192
            rtx-4080-super,                                     nvidia-geforce-rtx-4080-super, sm_89, 595.71.05, 16376
            h100-80gb-hbm3,                                     nvidia-h100-80gb-hbm3,         sm_90, 590.48.01, 81559
            h200__,                                             nvidia-h200,                   sm_90, 590.48.01, 143771
            h100-mig,                                           nvidia-h100-80gb-hbm3,         sm_90, 590.48.01, 40960 20480 10240 10240
            h200-mig,                                           nvidia-h200,                   sm_90, 590.48.01, 72704 72704 35840 18432 18432
            """)
    void everyNvidiaCaptureGivesItsCards(String capture, String model, String arch, String driver, String memory)
            throws Exception {
        var found = replay("{\"cards\": [{\"capture\": \"" + capture + "\"}]}");
        assertThat(found.problems()).isEmpty();
        assertThat(found.cards())
                .extracting(card -> card.memoryMiB().toString())
                .containsExactly(memory.split(" "));
        assertThat(found.cards()).allSatisfy(card -> {
            assertThat(card.usable()).isTrue();
            assertThat(card.driverVersion()).isEqualTo(driver);
            assertThat(CardLabels.of(card)).contains(model, arch, "runs-cuda-13");
        });
    }

    @Test
    @Tag("toolchains")
    void aLostCardAmongRecordedOnes() throws Exception {
        var found = replay(
                """
                {"cards": [{"capture": "h200__", "lost": true}, {"capture": "h100-80gb"}], "unknown_fields": ["gpu_recovery_action"]}""");
        assertThat(found.cards())
                .extracting(Card::arch, Card::usable)
                .containsExactly(tuple(null, false), tuple("sm_90", true));
    }

    @ParameterizedTest
    @CsvSource({
        "topo-mi210-xgmi-pcie, nodes, 8, gfx90a, , GPU-1901ead3a2ecd4a6",
        "topo-mi300-cpx, topology/nodes, 63, gfx942, , 0",
        "topology-parsing, topology/nodes, 2, , 16368, GPU-c34ec50444dd0a6c"
    })
    void everyKfdTopologyGivesItsCards(
            String name, String nodes, int count, String arch, Integer memory, String firstSelector) throws Exception {
        var machine =
                new FakeGpuMachine(folder).file("/dev/kfd", "").file("/sys/class/kfd/kfd/topology/generation_id", "1");
        IntStream.range(128, 200).forEach(minor -> machine.file("/dev/dri/renderD" + minor, ""));
        String archive =
                Checkout.corpus().resolve("kfd-topology/" + name + ".tar.gz").toString();
        new Command(List.of("tar", "xzf", archive, "-C", folder.toString()), System.getenv(), Duration.ofMinutes(1))
                .run();
        Files.move(folder.resolve(name).resolve(nodes), machine.sysroot().resolve("sys/class/kfd/kfd/topology/nodes"));

        var cards = Probes.probe(machine).cards();
        assertThat(cards)
                .extracting(Card::arch, Card::memoryMiB, Card::usable)
                .hasSize(count)
                .containsOnly(tuple(arch, memory, true));
        assertThat(cards)
                .extracting(card -> card.access().selector())
                .doesNotHaveDuplicates()
                .startsWith(firstSelector);
    }

    /** The program that replays them needs Python. */
    private Detection replay(String machineJson) throws Exception {
        Path replay = Checkout.corpus().resolveSibling("tools/replay-nvidia-smi");
        var machine =
                new FakeGpuMachine(folder).program("nvidia-smi", "#!/bin/sh\nexec python3 '" + replay + "' \"$@\"\n");
        return Probes.probe(
                machine, "REPLAY_MACHINE=" + Files.writeString(folder.resolve("machine.json"), machineJson));
    }
}
