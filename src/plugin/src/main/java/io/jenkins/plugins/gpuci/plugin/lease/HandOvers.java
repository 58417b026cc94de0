package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.TaskListener;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.util.Listeners;

/**
 * Where every lease ends: its listeners are told once, and its cards are released once they are clean. The lock keeps a
 * lease from being ended twice, and a late hand-over from releasing a newer lease of the same block.
 */
final class HandOvers {
    private final Map<String, HandOver> underWay = new ConcurrentHashMap<>();
    private final Leases leases;

    HandOvers(Leases leases) {
        this.leases = leases;
    }

    /** @return completed once the log has been told of any processes that were left behind */
    CompletableFuture<Void> end(String id, boolean failed, TaskListener log) {
        Optional<HandOver> handOver = open(id, failed, log);
        handOver.ifPresent(HandOver::attempt);
        return handOver.map(HandOver::logged).orElseGet(() -> CompletableFuture.completedFuture(null));
    }

    /** For a lease that can have no processes: they ended with its agent, or a crash set its block back to before its start. */
    void endAtOnce(String id) {
        open(id, false, TaskListener.NULL).ifPresent(handOver -> close(id, handOver));
    }

    /** For those whose agent was away, or whose processes would not die. */
    void retry() {
        underWay.values().forEach(HandOver::attempt);
    }

    Optional<String> status(String id) {
        return Optional.ofNullable(underWay.get(id)).map(HandOver::status);
    }

    /** Empty for cards that no build began to use, which need no cleaning and are released here. */
    private synchronized Optional<HandOver> open(String id, boolean failed, TaskListener log) {
        leases.markEnded(id).ifPresent(lease -> {
            underWay.put(id, new HandOver(leases, lease, failed, log, clean -> close(id, clean)));
            Instant now = Instant.now();
            Listeners.notify(LeaseListener.class, true, listener -> listener.onEnded(lease, now, log));
        });
        if (!underWay.containsKey(id)) {
            leases.release(id);
        }
        return Optional.ofNullable(underWay.get(id));
    }

    private synchronized void close(String id, HandOver handOver) {
        if (underWay.get(id) == handOver) {
            leases.release(id);
            underWay.remove(id);
        }
    }
}
