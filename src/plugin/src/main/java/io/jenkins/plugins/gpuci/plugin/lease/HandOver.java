package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Computer;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Crowding;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.NodeMemory;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;

/** Ends what a lease left running, reads what is still on its cards, and says when they are clean. */
final class HandOver {
    private static final Logger LOGGER = Logger.getLogger(HandOver.class.getName());

    /** How long a failed build's cards wait for the probe before they go to the next build regardless. */
    private static final long HEALTH_CHECK_SECONDS = 5;

    /** A process that was dying already, as one that Jenkins has killed, shows no mark but still holds its memory. */
    private static final Duration DRAINING = Duration.ofSeconds(3);

    private static final long BETWEEN_READINGS_MILLIS = 100;

    private final Leases leases;
    private final Lease lease;
    private final boolean failed;
    private final TaskListener log;
    private final Consumer<HandOver> whenClean;
    private final AtomicBoolean running = new AtomicBoolean();
    private final AtomicBoolean reported = new AtomicBoolean();
    private final CompletableFuture<Void> logged = new CompletableFuture<>();
    private final Set<String> survivors = ConcurrentHashMap.newKeySet();
    private volatile String status = "checking that it left nothing behind";

    HandOver(Leases leases, Lease lease, boolean failed, TaskListener log, Consumer<HandOver> whenClean) {
        this.leases = leases;
        this.lease = lease;
        this.failed = failed;
        this.log = log;
        this.whenClean = whenClean;
    }

    String status() {
        return status;
    }

    CompletableFuture<Void> logged() {
        return logged;
    }

    /** In the background, unless an attempt is running. */
    void attempt() {
        if (running.compareAndSet(false, true)) {
            Computer.threadPoolForRemoting.execute(this::run);
        }
    }

    private void run() {
        try {
            if (Jenkins.getInstanceOrNull() != null && isClean()) {
                whenClean.accept(this);
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            status = "its agent could not be asked for its processes: " + e;
            LOGGER.log(Level.WARNING, e, () -> "Could not yet hand on the cards of " + lease.owner());
        } finally {
            logged.complete(null);
            running.set(false);
        }
    }

    private boolean isClean() throws IOException, InterruptedException {
        CardHost host = CardHost.of(lease).orElse(null);
        if (host == null) {
            status = "its processes will be ended when its agent reconnects";
            return Fleet.node(lease.node()) == null;
        }
        CompletableFuture<Void> healthCheck = failed ? probe(host) : CompletableFuture.completedFuture(null);
        // Most blocks leave nothing, and then this reading is the only one.
        CompletableFuture<NodeMemory> firstReading =
                CompletableFuture.supplyAsync(() -> read(host), Computer.threadPoolForRemoting);
        Launches.get().awaitThoseOf(lease.id());
        CardHost.Sighting found = host.find(LeaseProcesses.of(lease));
        if (!found.leftovers().isEmpty()) {
            report(found.leftovers());
        }
        // A block that was cut short may have a wrapper that has yet to start its script.
        List<String> unended =
                failed || !found.leftovers().isEmpty() ? host.end(LeaseProcesses.withWrappers(lease)) : List.of();
        survivors.addAll(unended);
        if (!unended.isEmpty() || !Collections.disjoint(survivors, found.silent())) {
            return false;
        }
        logged.complete(null);
        NodeMemory reading = firstReading.join();
        for (long start = System.nanoTime(); !isDrained(reading) && System.nanoTime() - start < DRAINING.toNanos(); ) {
            Thread.sleep(BETWEEN_READINGS_MILLIS);
            reading = read(host);
        }
        // Only the driver can say that a process with no mark is not on these cards.
        if (!found.silent().isEmpty() && !(coversAllCards(reading) && isDrained(reading))) {
            status = "a process that may be on its cards is stuck";
            return false;
        }
        healthCheck.join();
        return true;
    }

    private void report(List<String> leftovers) {
        status = "ending " + String.join(", ", leftovers);
        if (!reported.getAndSet(true)) {
            log.getLogger().println("Ending what the lease left running: " + String.join(", ", leftovers));
            logged.complete(null);
        }
    }

    private NodeMemory read(CardHost host) {
        NodeMemory reading = host.readMemory();
        leases.observed(reading);
        return reading;
    }

    private boolean coversAllCards(NodeMemory reading) {
        return lease.cards().stream().map(Card::id).allMatch(reading.byCard()::containsKey);
    }

    /** Whether the cards hold nothing but what their other holders may have put there. */
    private boolean isDrained(NodeMemory reading) {
        Map<String, Occupancy> found = reading.byCard();
        return lease.cards().stream()
                .filter(card -> found.containsKey(card.id()))
                .allMatch(card -> {
                    List<String> others = Leases.view().stateOf(card).holders().stream()
                            .map(Lease::id)
                            .filter(id -> !id.equals(lease.id()))
                            .map(LeaseMark::of)
                            .toList();
                    return found.get(card.id()).crowding(card, others) == Crowding.IDLE;
                });
    }

    private static CompletableFuture<Void> probe(CardHost host) {
        Computer computer = host.node().toComputer();
        return computer == null
                ? CompletableFuture.completedFuture(null)
                : Prober.get().probe(computer).completeOnTimeout(null, HEALTH_CHECK_SECONDS, TimeUnit.SECONDS);
    }
}
