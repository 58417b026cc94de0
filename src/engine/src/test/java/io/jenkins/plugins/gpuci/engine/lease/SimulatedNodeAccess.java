package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.ToIntFunction;

/** A scheduler's fleet, which answers readings of memory only when told to. */
final class SimulatedNodeAccess implements NodeAccess {
    final Scheduler scheduler = new Scheduler(this);
    final Map<String, Occupancy> memory = new HashMap<>();
    final Map<String, String> closed = new HashMap<>();
    final Queue<String> asked = new ArrayDeque<>();
    private final int executors;
    private final ToIntFunction<String> idle;

    SimulatedNodeAccess(int executors, ToIntFunction<String> idle) {
        this.executors = executors;
        this.idle = idle;
    }

    @Override
    public int executors(String node) {
        return executors;
    }

    @Override
    public int idleExecutors(String node) {
        return closed.containsKey(node) ? 0 : idle.applyAsInt(node);
    }

    @Override
    public Optional<String> whyClosed(String node) {
        return Optional.ofNullable(closed.get(node));
    }

    @Override
    public void readMemory(String node) {
        asked.add(node);
    }

    void answer() {
        while (!asked.isEmpty()) {
            scheduler.observed(new NodeMemory(asked.remove(), System.nanoTime(), Map.copyOf(memory)));
        }
    }

    /** Does what a queue does with an item, in as many passes as the readings take. */
    void start(String id) {
        while (scheduler.offerTo(id).isEmpty() && !asked.isEmpty()) {
            answer();
        }
        scheduler
                .offerTo(id)
                .filter(node -> scheduler.confirm(id, node))
                .ifPresent(node -> scheduler.take(id, node::equals));
    }
}
