package io.jenkins.plugins.gpuci.engine.lease.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.fixtures.FakeCardMemory;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.Strays;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Timeout(60)
class FileLeasesTest {
    private static final Duration NO_PATIENCE = Duration.ofNanos(1);

    @TempDir
    Path folder;

    private final BlockingQueue<String> log = new LinkedBlockingQueue<>();
    private FakeGpuMachine machine;
    private FakeCardMemory memory;
    private Strays strays;

    @BeforeEach
    void threeCards() throws Exception {
        machine = new FakeGpuMachine(folder).nvidia(FakeGpuMachine.H100, 3);
        memory = new FakeCardMemory(machine);
        strays = new Strays(folder);
    }

    @AfterEach
    void endStrays() {
        strays.close();
    }

    private FileLeases leases(Map<String, String> variables) throws Exception {
        var environment = new HashMap<>(machine.environment());
        environment.putAll(variables);
        Host host = Host.of(environment);
        return new FileLeases(folder, host, Machine.local(MachineProbe.inventory(host)), log::add);
    }

    private FileLease acquire(int count, FileLease... enclosing) throws Exception {
        return leases(Map.of()).acquire(Need.of(null, count), List.of(enclosing), NO_PATIENCE);
    }

    /** Returns once the request has said that it waits. */
    private FutureTask<FileLease> waitFor(int count, FileLease... enclosing) throws Exception {
        log.clear();
        var task = new FutureTask<>(
                () -> leases(Map.of()).acquire(Need.of(null, count), List.of(enclosing), Duration.ofSeconds(50)));
        new Thread(task).start();
        assertThat(log.take()).startsWith("Waiting for " + count);
        return task;
    }

    private List<String> idsLeased(int count) throws Exception {
        try (var lease = acquire(count)) {
            return lease.cards().stream().map(Card::id).toList();
        }
    }

    @Test
    void aRequestTakesAllOfItsCardsOrNone() throws Exception {
        var first = acquire(1);
        try (var second = acquire(2)) {
            first.close();
            assertThatThrownBy(() -> acquire(2)).hasMessageStartingWith("Timed out waiting for 2 cards");
            try (var third = acquire(1)) {
                assertThat(third.cards()).isEqualTo(first.cards()).doesNotContainAnyElementsOf(second.cards());
            }
        }
    }

    @Test
    void aBareLockCountsWhileItIsHeld() throws Exception {
        Path file = Files.createDirectories(folder.resolve("leases"))
                .resolve(CardLabels.slug(machine.nvidiaId(0)) + ".lock");
        var lock = ExclusiveLock.tryAcquire(file).orElseThrow();
        assertThat(idsLeased(1)).containsExactly(machine.nvidiaId(1));
        lock.close();
        assertThat(idsLeased(1)).containsExactly(machine.nvidiaId(0));
    }

    @Test
    void aNestedRequestThatWouldWaitOnItselfFailsAtOnce() throws Exception {
        try (var outer = acquire(2)) {
            assertThatThrownBy(() -> acquire(2, outer)).hasMessageContaining("wait on itself");
        }
    }

    @Test
    void ofTwoThatWouldWaitForEachOtherTheLaterIsRefused() throws Exception {
        try (var first = acquire(1)) {
            FutureTask<FileLease> more;
            try (var second = acquire(1)) {
                more = waitFor(2, first);
                assertThatThrownBy(() -> acquire(2, second)).hasMessageContaining("waits for this one's");
                acquire(1, second).close();
            }
            more.get().close();
            try (var third = acquire(1)) {
                assertThatThrownBy(() -> acquire(2, third)).hasMessageStartingWith("Timed out");
            }
        }
    }

    @Test
    void processesInALeaseTakeTurnsAtItsCardsWhateverIsOnThem() throws Exception {
        try (var outer = acquire(1)) {
            memory.holdNvidiaUnseen(0, 79000);
            FileLeases inside = leases(outer.variables(Map.of()));
            try (var inner = inside.acquire(Need.of(null, 1), List.of(), NO_PATIENCE)) {
                assertThat(inner.cards()).isEqualTo(outer.cards());
                assertThatThrownBy(() -> inside.acquire(Need.of(null, 1), List.of(), NO_PATIENCE))
                        .hasMessageStartingWith("Timed out");
                leases(inner.variables(outer.variables(Map.of())))
                        .acquire(Need.of(null, 1), List.of(), NO_PATIENCE)
                        .close();
            }
        }
    }

    @Test
    void theCardsOfAJenkinsLeaseAreTheCallersToUse() throws Exception {
        FileLeases inside = leases(Map.of(LeaseInEffect.DEVICES, machine.nvidiaId(1), "CUDA_VISIBLE_DEVICES", "1"));
        memory.holdNvidiaUnseen(1, 79000);
        try (var lease = inside.acquire(Need.of(null, 1), List.of(), NO_PATIENCE)) {
            assertThat(lease.cards()).extracting(Card::id).containsExactly(machine.nvidiaId(1));
        }
    }

    @Test
    void idleCardsGoFirstAndThenTheEmptiest() throws Exception {
        memory.holdNvidiaUnseen(0, 30000).holdNvidiaUnseen(1, 5000).holdNvidiaUnseen(2, 600);

        assertThat(idsLeased(1)).containsExactly(machine.nvidiaId(2));
        assertThat(idsLeased(2)).containsExactly(machine.nvidiaId(2), machine.nvidiaId(1));
        assertThat(idsLeased(3)).hasSize(3);
    }

    @Test
    void aFullCardIsWaitedForByNameAndItsProcessLeftAlone() throws Exception {
        Process hog = strays.start("exec sleep 120", Map.of());
        memory.holdNvidia(0, hog.pid(), 79000);
        String cause = "sleep (pid " + hog.pid() + ") holds 79000 MiB on NVIDIA H100 80GB HBM3 (" + machine.nvidiaId(0);

        assertThat(idsLeased(2)).doesNotContain(machine.nvidiaId(0));
        assertThatThrownBy(() -> acquire(3)).hasMessageContaining(cause);
        assertThat(log).anyMatch(line -> line.startsWith("Waiting for 3 cards matching 'gpu': " + cause));

        FutureTask<FileLease> all = waitFor(3);
        assertThat(hog.isAlive()).isTrue();
        hog.destroy();
        all.get().close();
    }

    @Test
    void anInterruptedHolderStillEndsItsLeftovers() throws Exception {
        var lease = acquire(1);
        strays.start("setsid -f " + strays.sleeper("left"), lease.variables(Map.of()));
        strays.pid("left");

        Thread.currentThread().interrupt();
        lease.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(strays.lives("left")).isFalse();
    }

    @Test
    void aFaultyCardIsNamed() {
        machine.set(0, "compute_mode", "Prohibited");
        assertThatThrownBy(() -> acquire(3)).hasMessageContaining("HBM3 is faulty: Its compute mode is Prohibited");
    }
}
