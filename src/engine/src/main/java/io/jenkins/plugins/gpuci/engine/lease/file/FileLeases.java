package io.jenkins.plugins.gpuci.engine.lease.file;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Leases among the processes of one machine, as file locks. */
public final class FileLeases {
    private static final long LOCK_POLL_MILLIS = 100;
    private static final long DRIVER_POLL_MILLIS = 1000;

    private final CardLocks locks;
    private final Machine machine;
    private final Consumer<String> log;

    /** @param home the folder that the processes share */
    public FileLeases(Path home, Host host, Machine machine, Consumer<String> log) {
        this.locks = CardLocks.in(home, host);
        this.machine = machine;
        this.log = log;
    }

    /**
     * Waits for cards.
     *
     * @param enclosing this process's leases that cannot end before the new one does
     * @param timeout zero for no limit
     */
    public FileLease acquire(Need need, List<FileLease> enclosing, Duration timeout)
            throws IOException, InterruptedException {
        List<String> marks = new ArrayList<>(LeaseMark.in(locks.host().environment()));
        enclosing.forEach(lease -> marks.add(lease.mark()));
        List<Card> own = locks.heldBy(marks, machine.cards());
        machine.requirePossible(need, own::contains);
        List<Card> candidates = candidates(need, card -> card.usable() && !own.contains(card));
        if (candidates.isEmpty()) {
            Card faulty = machine.cards().stream()
                    .filter(card -> !card.usable())
                    .findFirst()
                    .orElseThrow();
            throw new GpuCiException(
                    "Asked for " + need + ", but " + faulty.displayName() + " is faulty: " + faulty.fault());
        }
        Files.createDirectories(locks.folder());
        Closeable announcement = own.isEmpty() ? null : announce(need, own, candidates);
        try (announcement) {
            long asked = System.currentTimeMillis();
            FileLease lease = awaitAmongWaiters(need, candidates, timeout);
            lease.measure(locks.host(), asked);
            log.accept("Leased " + LeaseEnvironment.describe(lease.cards()));
            return lease;
        }
    }

    /** The cards that are in some choice that meets the need. */
    private List<Card> candidates(Need need, Predicate<Card> available) {
        return machine.cards().stream()
                .filter(card -> machine.choose(
                                need,
                                available.and(other -> other.vendor() == card.vendor()),
                                other -> other.equals(card) ? 0 : 1)
                        .contains(card))
                .toList();
    }

    private Closeable announce(Need need, List<Card> own, List<Card> candidates)
            throws IOException, InterruptedException {
        List<List<String>> byVendor = candidates.stream().collect(Collectors.groupingBy(Card::vendor)).values().stream()
                .map(locks::names)
                .toList();
        return new NestedWait(Set.copyOf(locks.names(own)), need.count(), byVendor)
                .announce(locks.folder().resolve("waits"), need);
    }

    private FileLease awaitAmongWaiters(Need need, List<Card> candidates, Duration timeout)
            throws IOException, InterruptedException {
        Closeable listed = Notices.ofWaiters(locks.folder()).post(Requester.thisProcess(need.toString()));
        try (listed) {
            return await(need, candidates, timeout);
        }
    }

    private FileLease await(Need need, List<Card> candidates, Duration timeout)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        Set<Card> reported = null;
        while (true) {
            AvailableCards available = look(need, candidates);
            List<Card> chosen = available.choose(machine, need);
            Optional<FileLease> lease =
                    chosen.isEmpty() ? Optional.empty() : FileLease.tryTake(need, chosen, locks::of, log);
            if (lease.isPresent()) {
                return lease.get();
            }
            String obstacles = String.join("; ", available.obstacles());
            if (chosen.isEmpty() && !available.obstructed().equals(reported)) {
                reported = available.obstructed();
                log.accept("Waiting for " + need + (obstacles.isEmpty() ? "" : ": " + obstacles));
            }
            if (chosen.isEmpty()
                    && !timeout.isZero()
                    && timeout.minusNanos(System.nanoTime() - start).isNegative()) {
                throw new GpuCiException("Timed out waiting for " + need + "; "
                        + (obstacles.isEmpty() ? "other processes hold them" : obstacles));
            }
            Thread.sleep(obstacles.isEmpty() ? LOCK_POLL_MILLIS : DRIVER_POLL_MILLIS);
        }
    }

    private AvailableCards look(Need need, List<Card> candidates) throws IOException, InterruptedException {
        AvailableCards available = new AvailableCards();
        for (Card card : candidates) {
            available.inspect(card, locks.of(card), log);
        }
        if (!available.choose(machine, need).isEmpty()) {
            // What is on an inherited card may be the enclosing lease's own work, which will not end before ours.
            available.weigh(
                    locks.host(),
                    candidates.stream().filter(card -> !locks.isInherited(card)).toList());
        }
        return available;
    }
}
