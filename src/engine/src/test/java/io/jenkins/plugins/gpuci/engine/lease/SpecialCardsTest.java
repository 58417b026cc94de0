package io.jenkins.plugins.gpuci.engine.lease;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.H100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.RX_6600;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.RYZEN_DISPLAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Display chips and slices, which match more requests than mean them. */
class SpecialCardsTest {
    FakeGpuMachine hardware;

    @BeforeEach
    void emptyMachine(@TempDir Path folder) {
        hardware = new FakeGpuMachine(folder);
    }

    Machine probed() throws InterruptedException {
        return Machine.local(MachineProbe.inventory(Host.of(hardware.environment())));
    }

    /** Every card that such requests get, one after the other, while the earlier ones keep theirs. */
    List<Card> handedOut(String label, int count) throws Exception {
        var machine = probed();
        var held = new ArrayList<Card>();
        while (held.addAll(machine.choose(Need.of(label, count), card -> !held.contains(card)))) {}
        return held;
    }

    @ParameterizedTest
    @CsvSource({
        "gpu, gfx1032",
        "amd, gfx1032",
        "!integrated, gfx1032",
        "gfx1032 || gfx1036, gfx1032",
        "integrated, gfx1036",
        "gfx1036, gfx1036",
        "amd-radeon-graphics, gfx1036",
        "amd || integrated, gfx1036 gfx1032"
    })
    void aDisplayChipBesideACardGoesOnlyToThoseWhoNameIt(String label, String targets) throws Exception {
        hardware.amd(RYZEN_DISPLAY, 1).amd(RX_6600, 1);
        assertThat(handedOut(label, 1)).extracting(Card::arch).containsExactly(targets.split(" "));
    }

    @Test
    void norDoesItMakeAnNvidiaMachineAnAmdOne() throws Exception {
        hardware.amd(RYZEN_DISPLAY, 1).nvidia(H100, 1).set(0, "remapped_rows.failure", "Yes");
        assertThat(probed().choose(Need.of("gpu", 1), Card::usable)).isEmpty();
        assertThat(handedOut("gfx90a || gfx1036", 1)).isEmpty();
        assertThatThrownBy(() -> probed().requirePossible(Need.of("amd", 1), card -> false))
                .hasMessageContaining("labelled 'integrated'");
    }

    @Test
    void aDisplayChipByItselfServesAnyRequest() throws Exception {
        hardware.amd(RYZEN_DISPLAY, 1);
        assertThat(handedOut("gpu", 1)).hasSize(1);
    }

    @Test
    void processorsThatAreSoldForComputingServeBesideACard() throws Exception {
        hardware.amd(new FakeGpuMachine.AmdModel("AMD Instinct MI300A", 90402, 131072), 1)
                .amd(new FakeGpuMachine.AmdModel("AMD Radeon 8060S", 110501, 512), 1)
                .nvidia(H100, 1);
        assertThat(handedOut("amd", 1)).extracting(Card::arch).containsExactly("gfx1151", "gfx942");
    }

    @Test
    void severalCardsAreWholeOnesUnlessSlicesAreNamed() throws Exception {
        hardware.nvidia(H100, 4).mig(0, "3g.40gb", "3g.40gb");
        assertThat(handedOut("nvidia", 2)).extracting(Card::migProfile).containsExactly(null, null);
        assertThat(handedOut("mig", 2)).extracting(Card::migProfile).containsExactly("3g.40gb", "3g.40gb");
        assertThat(handedOut("nvidia", 1)).hasSize(5);
        assertThatThrownBy(() -> probed().requirePossible(Need.of("nvidia", 4), card -> false))
                .hasMessageContaining("labelled 'mig'");
    }
}
