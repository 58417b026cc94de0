package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import io.jenkins.plugins.gpuci.engine.lease.WaitReason;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Why a build waits, for its log, the queue and the pages. An answer is worked out when it is asked for, from memory, and
 * without the queue's lock.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class WaitReasons {

    private final Map<String, WaitReason> ofThoseLeaving = new ConcurrentHashMap<>();

    /**
     * The whole sentence, for those who may read the claim's job. A wait that is cancelled or times out keeps its last
     * one until {@link Leases#end}.
     */
    public static Optional<String> of(String claimId) {
        return find(claimId).map(WaitReason::sentence);
    }

    /** As {@link #of(String)}. */
    public static Optional<WaitReason> find(String claimId) {
        return Optional.ofNullable(get().ofThoseLeaving.get(claimId)).or(() -> inLine(claimId));
    }

    /** Of one that is in line, or was a moment ago. */
    public static WaitReason of(LeaseRequest request) {
        Optional<Queue.Item> item = QueuedRequests.get().itemOf(request);
        Optional<Obstacle> inCluster = AgentSource.all()
                .flatMap(source -> source.obstacle(request.id()).stream())
                .findFirst();
        if (request.cell()) {
            return WaitReason.forAgent(
                            ((AllowedNodes) request.placement()).label(),
                            inCluster
                                    .or(() -> item.map(QueueObstacles::toAnExecutor))
                                    .map(obstacle -> amongClouds(obstacle, request))
                                    .orElse(Obstacle.STARTING))
                    .thatHas(request.need());
        }
        return WaitReason.forCards(
                request.need(),
                inCluster
                        .or(() -> item.flatMap(QueueObstacles::blocking))
                        .or(() -> Leases.view().obstacle(request.id()))
                        .or(() -> item.flatMap(queued -> QueueObstacles.toItsOffer(queued, request.id())))
                        .map(obstacle -> amongClouds(obstacle, request))
                        .orElse(Obstacle.CHECKING));
    }

    /** Where there are clouds, people take a want of agents for one that is still starting. */
    private static Obstacle amongClouds(Obstacle obstacle, LeaseRequest request) {
        return obstacle.equals(Obstacle.NO_AGENT)
                        && !Jenkins.get().clouds.isEmpty()
                        && !request.placement().mayGrow(request.need())
                ? Obstacle.UNDECLARED
                : obstacle;
    }

    /** Of any item, with a claim or without. */
    public static WaitReason of(Queue.Item item) {
        return QueuedRequests.leaseIdOf(item)
                .or(() -> QueuedRequests.cellOf(item).map(Claim::id))
                .flatMap(WaitReasons::find)
                .orElseGet(() -> WaitReason.forAgent(AllowedNodes.of(item).label(), QueueObstacles.toAnExecutor(item)));
    }

    /** To be called just before a claim loses its place in line or its item, from which its reason is worked out. */
    static void keepLast(String claimId) {
        get().ofThoseLeaving.computeIfAbsent(claimId, id -> inLine(id).orElse(null));
    }

    static void forget(String claimId) {
        get().ofThoseLeaving.remove(claimId);
    }

    private static Optional<WaitReason> inLine(String claimId) {
        return Leases.view().request(claimId).map(WaitReasons::of);
    }

    private static WaitReasons get() {
        return ExtensionList.lookupSingleton(WaitReasons.class);
    }
}
