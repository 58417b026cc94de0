package io.jenkins.plugins.gpuci.engine.lease;

/**
 * Cards that a cluster has been asked for, on behalf of one request. They count for their owner from then until the cluster
 * has them back, and so the leases on their agent do not.
 */
public record Allocation(String agent, String request, String owner, int cards) {
    Allocation ownedBy(String newOwner) {
        return new Allocation(agent, request, newOwner, cards);
    }
}
