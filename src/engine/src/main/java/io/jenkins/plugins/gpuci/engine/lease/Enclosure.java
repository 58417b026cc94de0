package io.jenkins.plugins.gpuci.engine.lease;

import java.util.List;

/**
 * What the blocks around a request hold, and cannot give up until it has been served.
 *
 * @param leases their ids
 */
public record Enclosure(List<String> leases, List<Executor> executors) {
    public static final Enclosure NONE = new Enclosure(List.of(), List.of());

    /** @param holder tells it from the node's other executors */
    public record Executor(String node, String holder, boolean ofCell) {}

    public Enclosure {
        leases = List.copyOf(leases);
        executors = List.copyOf(executors);
    }

    /** Whether they count against a limit, so that a request inside them would wait on itself. A plain node does not. */
    boolean counts() {
        return !leases.isEmpty() || executors.stream().anyMatch(Executor::ofCell);
    }

    boolean isEmpty() {
        return leases.isEmpty() && executors.isEmpty();
    }
}
