package io.jenkins.plugins.gpuci.engine.card;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OccupancyTest {
    @TempDir
    Path folder;

    private Card card(int memoryMiB) throws Exception {
        var machine = new FakeGpuMachine(folder).nvidia(new FakeGpuMachine.NvidiaModel("Card", "9.0", memoryMiB), 1);
        return Probe.cards(Host.of(machine.environment())).cards().get(0);
    }

    @ParameterizedTest
    @CsvSource({"80000,0,IDLE", "80000,702,IDLE", "1024,702,IDLE", "80000,40000,IN_USE", "80000,40001,FULL"})
    void crowdingFollowsTheShareTaken(int memory, int used, Crowding expected) throws Exception {
        assertThat(new Occupancy(used, List.of()).crowding(card(memory), List.of()))
                .isEqualTo(expected);
    }

    @Test
    void whatMayBeAHoldersDoesNotCount() throws Exception {
        Card card = card(80000);
        var occupancy = new Occupancy(
                79000,
                List.of(
                        new Occupant(1, "test", 45000, List.of("outer", "a")),
                        new Occupant(2, "hidden", 30000, null),
                        new Occupant(3, "notebook", 2000, List.of())));

        assertThat(occupancy.crowding(card, List.of("a"))).isEqualTo(Crowding.IN_USE);
        assertThat(occupancy.crowding(card, List.of("b"))).isEqualTo(Crowding.FULL);
        assertThat(new Occupancy(79000, List.of()).crowding(card, List.of("a"))).isEqualTo(Crowding.IDLE);
    }

    @Test
    void describesOneSeveralOrNone() {
        var python = new Occupant(4242, "python", 70000, null);
        var unnamed = new Occupant(7, null, 9000, null);
        var unmeasured = new Occupant(8, "dwm.exe", null, null);

        assertThat(new Occupancy(70009, List.of(python)).describe()).isEqualTo("python (pid 4242) holds 70000 MiB");
        assertThat(new Occupancy(81000, List.of(unnamed, python)).describe())
                .isEqualTo("python (pid 4242) holds 70000 MiB, a process (pid 7) holds 9000 MiB,"
                        + " and others hold 2000 MiB");
        assertThat(new Occupancy(5000, Collections.nCopies(4, unmeasured)).describe())
                .isEqualTo("dwm.exe (pid 8), dwm.exe (pid 8), dwm.exe (pid 8) and others hold 5000 MiB");
        assertThat(new Occupancy(5000, List.of()).describe())
                .isEqualTo("processes that cannot be seen from here hold 5000 MiB");
    }

    @Test
    void anAgentsAnswerIsBounded() {
        var occupant = new Occupant(1, "a\nb".repeat(999), -1, Collections.nCopies(999, "m".repeat(999)));

        assertThat(occupant.name()).hasSizeLessThanOrEqualTo(400).doesNotContain("\n");
        assertThat(occupant.memoryMiB()).isNull();
        assertThat(occupant.marks()).hasSize(256).allMatch(mark -> mark.length() <= 400);
        assertThat(new Occupancy(1, Collections.nCopies(999, occupant)).occupants())
                .hasSize(256);
    }
}
