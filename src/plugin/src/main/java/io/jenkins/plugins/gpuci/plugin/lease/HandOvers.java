package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The leases whose blocks are over, and whose cards are not yet clean. */
final class HandOvers {
    private final Map<String, HandOver> underWay = new ConcurrentHashMap<>();
    private final Leases leases;

    HandOvers(Leases leases) {
        this.leases = leases;
    }

    CompletableFuture<Void> start(Lease lease, boolean failed, TaskListener log) {
        HandOver fresh = new HandOver(leases, lease, failed, log, () -> underWay.remove(lease.id()));
        HandOver handOver = underWay.computeIfAbsent(lease.id(), id -> fresh);
        if (handOver == fresh) {
            Leases.announceEnd(lease, log);
        }
        handOver.attempt();
        return handOver.logged();
    }

    /** For those whose agent was away, or whose processes would not die. */
    void retry() {
        underWay.values().forEach(HandOver::attempt);
    }

    Optional<String> status(String id) {
        return Optional.ofNullable(underWay.get(id)).map(HandOver::status);
    }
}
