package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Computer;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.util.Listeners;

/**
 * Times the waits for cards, however they end. A cell stands in line twice, for an executor and then for its cards, and
 * that is one wait.
 */
final class WaitTimes {
    private record Waited(LeaseRequest request, String owner, long millis) {}

    /** Of the cells that have their executors, until they ask for cards or end. */
    private final Map<String, Waited> ofCells = new ConcurrentHashMap<>();

    /** The grant is completed under the scheduler's lock, so the listeners are told on another thread. */
    void follow(LeaseRequest request, CompletableFuture<Lease> grant) {
        if (request.need().count() == 0 || grant.isCompletedExceptionally()) {
            return;
        }
        long earlier = takeFromCellAround(request);
        grant.whenComplete((lease, refusal) -> {
            long millis = earlier + System.currentTimeMillis() - request.since();
            Waited waited = new Waited(request, lease == null ? request.owner() : lease.owner(), millis);
            if ((request.cell() || request.leasesLater()) && refusal == null) {
                ofCells.put(request.id(), waited);
            } else {
                reportSoon(waited);
            }
        });
    }

    void ended(String id) {
        Optional.ofNullable(ofCells.remove(id)).ifPresent(WaitTimes::reportSoon);
    }

    void reportCells() {
        ofCells.keySet().forEach(id -> Optional.ofNullable(ofCells.remove(id)).ifPresent(WaitTimes::report));
    }

    private long takeFromCellAround(LeaseRequest request) {
        return ofCells.values().stream()
                .filter(cell -> cell.owner().equals(request.owner())
                        && Claim.isInside(request, cell.request().id()))
                .map(cell -> ofCells.remove(cell.request().id()))
                .filter(Objects::nonNull)
                .mapToLong(Waited::millis)
                .sum();
    }

    private static void reportSoon(Waited waited) {
        Computer.threadPoolForRemoting.execute(() -> report(waited));
    }

    private static void report(Waited waited) {
        Listeners.notify(
                LeaseListener.class,
                true,
                listener -> listener.onWaited(waited.owner(), waited.request().need(), waited.millis()));
    }
}
