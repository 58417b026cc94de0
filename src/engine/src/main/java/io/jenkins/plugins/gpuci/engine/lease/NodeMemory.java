package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import java.util.Map;

/**
 * One reading of what is on a node's cards.
 *
 * @param begunNanos {@link System#nanoTime} before the node was asked
 * @param byCard without the cards of which nothing is known
 */
public record NodeMemory(String node, long begunNanos, Map<String, Occupancy> byCard) {
    public NodeMemory {
        byCard = Map.copyOf(byCard);
    }
}
