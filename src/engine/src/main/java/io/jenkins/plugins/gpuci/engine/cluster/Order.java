package io.jenkins.plugins.gpuci.engine.cluster;

import java.io.Serializable;
import java.time.Duration;
import java.util.Set;

/**
 * What a cluster is asked for.
 *
 * @param agent the name of the job, and of the agent that it starts
 * @param build for people who look at the cluster's queue
 * @param timeLimit null to leave it to the cluster
 * @param avoided nodes on which this request's agent has failed already
 */
public record Order(
        String agent, String build, NodeChoice choice, Duration timeLimit, Billing billing, Set<String> avoided)
        implements Serializable {
    /** What the rules for a build say of its jobs. What they do not say is null. */
    public record Billing(String account, String qos, String priorityClass) implements Serializable {}

    public Order {
        // With no node left, the job would wait for ever, and the real fault would stay hidden.
        avoided = avoided.size() < choice.nodes() ? Set.copyOf(avoided) : Set.of();
    }
}
