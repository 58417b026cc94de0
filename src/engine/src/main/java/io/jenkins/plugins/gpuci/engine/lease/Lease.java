package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.List;
import java.util.Objects;

/**
 * Cards that someone holds, or is about to. Times are in milliseconds since the epoch.
 *
 * @param owner the build, for people and for finding the leases of one that has ended
 * @param sharing how many holders in all this one accepts on each of its cards
 * @param asked when its request began to wait
 * @param began when its build was given the cards, if it {@link #hasBegun has begun}
 * @param wanted the label expression that was asked for, which is empty if it was saved without one
 */
public record Lease(
        String id,
        String owner,
        String node,
        List<Card> cards,
        int sharing,
        long asked,
        long began,
        String wanted,
        LeaseState state) {
    public Lease {
        Objects.requireNonNull(id);
        Objects.requireNonNull(owner);
        Objects.requireNonNull(node);
        cards = List.copyOf(cards);
        wanted = Objects.requireNonNullElse(wanted, "");
    }

    public boolean holds(Card card) {
        return cards.stream().anyMatch(held -> held.id().equals(card.id()));
    }

    public boolean hasBegun() {
        return state == LeaseState.IN_USE || state == LeaseState.ENDED;
    }

    Lease begun(long now) {
        return new Lease(id, owner, node, cards, sharing, asked, now, wanted, LeaseState.IN_USE);
    }

    Lease in(LeaseState newState) {
        return new Lease(id, owner, node, cards, sharing, asked, began, wanted, newState);
    }

    Lease ownedBy(String newOwner) {
        return new Lease(id, newOwner, node, cards, sharing, asked, began, wanted, state);
    }

    Lease sharedBy(int holders) {
        return new Lease(id, owner, node, cards, holders, asked, began, wanted, state);
    }
}
