package io.jenkins.plugins.gpuci.plugin.clusters;

import io.jenkins.plugins.gpuci.engine.cluster.ClusterJob;
import io.jenkins.plugins.gpuci.engine.cluster.NodeChoice;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.lease.Allocation;
import io.jenkins.plugins.gpuci.engine.lease.Allocator;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import io.jenkins.plugins.gpuci.plugin.lease.QueueSnapshot;
import io.jenkins.plugins.gpuci.plugin.lease.SharingConfiguration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** One round of orders. It chooses each request's cluster, and notes why one that gets none must wait. */
final class Ordering implements Allocator {
    private static final int NAME_DIGITS = 8;

    /** A cluster that could serve a request, and with what. */
    record Prospect(ClusterDesk desk, NodeChoice choice) {}

    private final Map<String, ClusterWait> waits;
    private final Map<String, List<Prospect>> prospects;
    private final long now;
    private ClusterDesk proposedDesk;
    private ClusterJob proposed;

    /** @param prospects by request, of those that have any, in the order of the settings */
    Ordering(Map<String, ClusterWait> waits, Map<String, List<Prospect>> prospects, long now) {
        this.waits = waits;
        this.prospects = prospects;
        this.now = now;
    }

    @Override
    public Optional<Allocation> propose(LeaseRequest request, int priority) {
        ClusterWait wait = waits.get(request.id());
        if (!prospects.containsKey(request.id()) || wait.isPausing(now)) {
            return Optional.empty();
        }
        if (!QueueSnapshot.hasPassedOver(request)) {
            wait.obstacle = null;
            return Optional.empty();
        }
        Order.Billing billing = SharingConfiguration.get().billingOf(request.owner());
        for (Prospect prospect : prospects.get(request.id())) {
            ClusterDesk desk = prospect.desk();
            NodeChoice choice = prospect.choice();
            String agent =
                    desk.cluster().agentPrefix() + UUID.randomUUID().toString().substring(0, NAME_DIGITS);
            ClusterJob.Identity identity = new ClusterJob.Identity(
                    agent,
                    request.id(),
                    desk.name(),
                    choice.cards(),
                    choice.names(),
                    priority,
                    desk.cluster().ranks(billing),
                    nextInTurn(desk));
            Optional<Obstacle> obstacle = obstacleTo(identity, desk);
            wait.obstacle = obstacle.orElse(Obstacle.asking(desk.name()));
            if (obstacle.isEmpty()) {
                proposedDesk = desk;
                proposed = new ClusterJob(
                        identity, new Order(agent, request.owner(), choice, wait.timeLimit(), billing, wait.avoided));
                return Optional.of(new Allocation(agent, request.id(), request.owner(), choice.cards()));
            }
        }
        return Optional.empty();
    }

    /** Jobs are submitted in the order of these times. */
    private long nextInTurn(ClusterDesk desk) {
        return desk.jobs.values().stream()
                .mapToLong(job -> job.identity.asked() + 1)
                .reduce(now, Math::max);
    }

    private static Optional<Obstacle> obstacleTo(ClusterJob.Identity wanted, ClusterDesk desk) {
        List<ClusterJob.Identity> pending = desk.jobs.values().stream()
                .filter(ClusterJob::isPending)
                .map(job -> job.identity)
                .toList();
        // Jobs of a lower priority keep no place from it.
        boolean full = pending.stream()
                        .filter(other -> other.priority() >= wanted.priority())
                        .count()
                >= desk.cluster().getMaxPending();
        return desk.trouble()
                .map(trouble -> Obstacle.clusterInTrouble(desk.name(), trouble))
                .or(() -> Optional.of(Obstacle.asking(desk.name())).filter(asking -> !desk.isSurveyed()))
                .or(() -> pending.stream()
                        .filter(other -> other.outranks(wanted))
                        .findFirst()
                        .map(other -> Obstacle.outrankedIn(desk.name(), other.priority())))
                .or(() -> Optional.of(Obstacle.clusterFull(desk.name())).filter(obstacle -> full));
    }

    @Override
    public void accept() {
        proposedDesk.jobs.put(proposed.agent(), proposed);
    }

    @Override
    public void holdBack(LeaseRequest request, Obstacle limit) {
        waits.get(request.id()).obstacle = limit;
    }
}
