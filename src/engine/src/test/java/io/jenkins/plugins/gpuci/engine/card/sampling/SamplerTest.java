package io.jenkins.plugins.gpuci.engine.card.sampling;

import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.A100;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI210;
import static io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine.MI300X;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.fixtures.FakeCardMemory;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SamplerTest {
    final List<CardSample> readings = new CopyOnWriteArrayList<>();
    final Sampler sampler = new Sampler(readings::add);
    FakeGpuMachine machine;

    @BeforeEach
    void machine(@TempDir Path folder) {
        machine = new FakeGpuMachine(folder);
    }

    @AfterEach
    void stop() {
        sampler.stop();
    }

    Host host() {
        return Host.of(machine.environment());
    }

    List<Card> cards() throws Exception {
        return MachineProbe.inventory(host()).cards();
    }

    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }

    CardSample first(Card card) throws Exception {
        await(() -> readings.stream().anyMatch(reading -> reading.cardId().equals(card.id())));
        return readings.stream()
                .filter(reading -> reading.cardId().equals(card.id()))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void oneProcessServesAllCardsAndGoesWithTheLast() throws Exception {
        machine.nvidia(A100, 3)
                .set(0, "utilization.gpu", "87")
                .set(0, "memory.used", "4623")
                .set(1, "memory.used", "5");
        var cards = cards();
        machine.lost(2, true);
        sampler.watch(host(), cards.subList(0, 1));
        assertThat(first(cards.get(0))).extracting("utilization", "memoryMiB").containsExactly(87, 4623);

        sampler.watch(host(), cards.subList(0, 2));
        assertThat(first(cards.get(1))).extracting("utilization", "memoryMiB").containsExactly(null, 5);
        sampler.watch(host(), cards.subList(1, 2));
        int sofar = readings.size();
        await(() -> readings.size() > sofar + 4);
        assertThat(machine.loops()).containsExactly(false, true);

        sampler.watch(host(), List.of());
        await(() -> !machine.loops().contains(true));
        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().equals("gpu-ci sampler")));
    }

    @Test
    void aSliceTellsOfItsMemoryOnly() throws Exception {
        machine.nvidia(A100, 1)
                .mig(0, "3g.20gb")
                .set(0, "utilization.gpu", "50")
                .set(0, "memory.used", "10");
        var slice = cards().get(0);
        sampler.watch(host(), List.of(slice));
        assertThat(first(slice)).extracting("utilization", "memoryMiB").containsExactly(null, 0);
        assertThat(machine.loops()).isEmpty();
    }

    @Test
    void aPartitionIsNotGivenItsWholeCardsFigures() throws Exception {
        machine.amd(MI210, 1).amdPartitioned(MI300X, 2);
        new FakeCardMemory(machine).amdDevice(0, MI210.memoryMiB(), 900).amdDevice(1, MI300X.memoryMiB(), 7000);
        machine.file("/sys/class/drm/renderD128/device/gpu_busy_percent", "42\n");
        machine.file("/sys/class/drm/renderD129/device/gpu_busy_percent", "99\n");
        var cards = cards();
        sampler.watch(host(), cards);
        assertThat(first(cards.get(0))).extracting("utilization", "memoryMiB").containsExactly(42, 900);
        first(cards.get(1));
        assertThat(readings)
                .noneMatch(reading ->
                        Objects.equals(reading.utilization(), 99) || Objects.equals(reading.memoryMiB(), 7000));
    }

    @Test
    void aDriverThatFailsIsNotAskedAgainAtEveryTick() throws Exception {
        machine.nvidia(A100, 1);
        var cards = cards();
        machine.program(
                "nvidia-smi", "#!/bin/sh\necho called >> \"$0.calls\"; echo 'Failed to initialize NVML'; exit 18");
        sampler.watch(host(), cards);
        Path calls = machine.bin().resolve("nvidia-smi.calls");
        await(() -> Files.exists(calls));
        Thread.sleep(3 * CardVendor.Meter.INTERVAL_MILLIS);
        assertThat(calls).hasContent("called");
        assertThat(readings).isEmpty();
    }
}
