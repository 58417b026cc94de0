package io.jenkins.plugins.gpuci.engine.card;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import io.jenkins.plugins.gpuci.fixtures.FakeCardMemory;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class OccupanciesTest {
    private static final Occupancy EMPTY = new Occupancy(0, List.of());

    private FakeGpuMachine machine;
    private FakeCardMemory memory;
    private List<Card> cards;
    private Strays strays;
    private Process hog;

    @BeforeEach
    void startAProcess(@TempDir Path folder) throws Exception {
        machine = new FakeGpuMachine(folder);
        strays = new Strays(folder);
        hog = strays.start("exec " + strays.command("hog", "", "read never"), Map.of());
        strays.pid("hog");
    }

    @AfterEach
    void endStrays() {
        strays.close();
    }

    private void probe() throws Exception {
        cards = Probe.cards(Host.of(machine.environment())).cards();
        memory = new FakeCardMemory(machine);
    }

    private List<Occupancy> read() throws Exception {
        Map<String, Occupancy> found = Probe.occupancies(Host.of(machine.environment()), cards);
        return cards.stream().map(card -> found.get(card.id())).toList();
    }

    private Occupancy hogging(int used, int held) {
        return new Occupancy(used, List.of(new Occupant(hog.pid(), "sh", held, List.of())));
    }

    @Test
    void idleCardsCostOneCall() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 3).mig(2, "3g.40gb");
        probe();
        memory.holdNvidiaUnseen(1, 596);

        assertThat(read()).containsExactly(EMPTY, new Occupancy(596, List.of()), EMPTY);
        assertThat(memory.takeCalls()).hasSize(1);
    }

    @Test
    void namesAProcessForAsLongAsItLives() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 2).amd(FakeGpuMachine.MI210, 2);
        probe();
        memory.holdNvidia(1, hog.pid(), 79000).holdAmd(0, hog.pid(), 60000).holdAmd(1, hog.pid(), 0);

        assertThat(read()).containsExactly(EMPTY, hogging(79000, 79000), hogging(60000, 60000), EMPTY);
        assertThat(memory.takeCalls()).hasSize(2);

        hog.destroyForcibly().waitFor();
        assertThat(read()).containsOnly(EMPTY);
    }

    @Test
    void aProcessThatClearedItsVariablesHasItsParentsMarks() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 1);
        probe();
        strays.start("env -i " + strays.sleeper("test") + " & wait", Map.of(LeaseMark.VARIABLE, "a,b"));
        memory.holdNvidia(0, strays.pid("test"), 5000);

        assertThat(read().get(0).occupants().get(0).marks()).containsExactly("a", "b");
    }

    @Test
    void troubleWithTheDriverLeavesCardsUnknown() throws Exception {
        machine.nvidia(FakeGpuMachine.H100, 2);
        probe();
        memory.holdNvidia(1, hog.pid(), 79000);

        machine.lost(0, true);
        assertThat(read().get(1)).isEqualTo(hogging(79000, 79000));
        machine.breakDriver("Failed to initialize NVML: Driver/library version mismatch");
        assertThat(read()).containsOnlyNulls();
        machine.hangDriver();
        assertThat(read()).containsOnlyNulls();
    }

    @Test
    void anAmdDevicesCountIncludesWhatIsNotCompute() throws Exception {
        machine.amd(FakeGpuMachine.MI210, 1);
        probe();
        memory.amdDevice(0, 65520, 50000).holdAmd(0, hog.pid(), 2000);

        assertThat(read()).containsExactly(hogging(50000, 2000));
    }

    @Test
    void partitionsAndApusAreNotJudgedByTheDevicesCount() throws Exception {
        machine.amdPartitioned(FakeGpuMachine.MI300X, 2).amd(FakeGpuMachine.MI210, 1);
        probe();
        memory.amdDevice(0, 196592, 90000).holdAmd(1, hog.pid(), 90000).amdDevice(2, 2048, 2000);

        assertThat(read()).containsExactly(EMPTY, hogging(90000, 90000), EMPTY);
    }

    @Test
    void inAContainerKfdsPidsAreNotOurs() throws Exception {
        machine.amd(FakeGpuMachine.MI210, 1);
        probe();
        memory.holdAmd(0, hog.pid(), 60000);
        Path namespaces = Files.createDirectories(machine.sysroot().resolve("proc/self/ns"));
        Files.createSymbolicLink(namespaces.resolve("pid"), Path.of("pid:[4026532500]"));

        assertThat(read().get(0).occupants()).containsExactly(new Occupant(hog.pid(), null, 60000, null));
    }
}
