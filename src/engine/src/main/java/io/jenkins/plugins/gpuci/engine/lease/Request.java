package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.List;

/**
 * Someone waiting for cards.
 *
 * @param id that of the lease to come
 * @param since when it began to wait, which fixes its place in line across a restart
 * @param enclosing the leases that cannot end until this one has
 */
public record Request(String id, String owner, Need need, Placement placement, long since, List<String> enclosing) {
    public Request {
        enclosing = List.copyOf(enclosing);
    }

    /** The nodes that a request may be served on. Equal placements must allow the same nodes. */
    public interface Placement {
        boolean allows(String node);
    }

    /** The asker already has an executor there. With any other placement it waits in a queue for one. */
    public record OnNode(String node) implements Placement {
        @Override
        public boolean allows(String other) {
            return node.equals(other);
        }
    }

    boolean isQueued() {
        return !(placement instanceof OnNode);
    }

    Lease leaseOf(Machine machine, List<Card> cards) {
        return new Lease(id, owner, machine.name(), cards, machine.sharing());
    }
}
