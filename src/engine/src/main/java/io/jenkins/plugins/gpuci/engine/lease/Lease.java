package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.List;
import java.util.Objects;

/**
 * Cards that someone holds.
 *
 * @param owner the build, for people and for finding the leases of one that has ended
 * @param sharing how many holders in all this one accepts on each of its cards
 */
public record Lease(String id, String owner, String node, List<Card> cards, int sharing) {
    public Lease {
        Objects.requireNonNull(id);
        Objects.requireNonNull(owner);
        Objects.requireNonNull(node);
        cards = List.copyOf(cards);
    }

    public boolean holds(Card card) {
        return cards.stream().anyMatch(held -> held.id().equals(card.id()));
    }
}
