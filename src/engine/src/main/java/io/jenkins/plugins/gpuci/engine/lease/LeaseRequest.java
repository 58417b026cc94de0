package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.List;
import java.util.Optional;

/**
 * Someone waiting for cards, or a cell waiting for an executor.
 *
 * @param id that of the lease to come
 * @param since when it began to wait, which fixes its place in line across a restart
 * @param cell whether it is given only an executor, where it asks for the cards that it needs once it has compiled
 * @param leasesLater whether it waits for free cards only to be sent to their node, and asks for them again there
 */
public record LeaseRequest(
        String id,
        String owner,
        Need need,
        NodeFilter placement,
        long since,
        Enclosure enclosure,
        boolean cell,
        boolean leasesLater) {
    public static final String CARDS_WITHDRAWN = "matching cards are faulty or out of service";

    /** The nodes that a request may be served on. Equal placements must allow the same nodes. */
    public interface NodeFilter {
        boolean allows(String node);

        /** A node loses the labels of its cards that are withdrawn, and this is the answer with them back. */
        default boolean allowsOnceMended(String node) {
            return allows(node);
        }

        /** The one node that it allows, if it names one. */
        default Optional<String> soleNode() {
            return Optional.empty();
        }

        /** Whether it would allow a node that may yet be started or reconnect. */
        default boolean mayGrow(Need need) {
            return false;
        }
    }

    /** The asker already has an executor there. With any other placement it waits in a queue for one. */
    public record OnNode(String node) implements NodeFilter {
        @Override
        public boolean allows(String other) {
            return node.equals(other);
        }

        @Override
        public Optional<String> soleNode() {
            return Optional.of(node);
        }
    }

    public boolean isQueued() {
        return !(placement instanceof OnNode);
    }

    boolean isNested() {
        return !enclosure.leases().isEmpty();
    }

    /** Cards while it waits for cards, or an executor while it waits for one. Every deadlock has such a request. */
    boolean holdsWhatOthersAwait() {
        return isNested() || isQueued() && !enclosure.isEmpty();
    }

    LeaseRequest ownedBy(String newOwner) {
        return new LeaseRequest(id, newOwner, need, placement, since, enclosure, cell, leasesLater);
    }

    LeaseRequest placed(NodeFilter elsewhere) {
        return new LeaseRequest(id, owner, need, elsewhere, since, enclosure, cell, leasesLater);
    }

    LeaseRequest counting(int cards) {
        return new LeaseRequest(
                id, owner, new Need(need.label(), cards), placement, since, enclosure, cell, leasesLater);
    }

    Lease leaseOf(Machine machine, List<Card> cards) {
        return new Lease(
                id,
                owner,
                machine.name(),
                cards,
                machine.sharing(),
                since,
                0,
                need.label().toString(),
                cards.size() < need.count() ? LeaseState.KEPT : LeaseState.OFFERED);
    }
}
