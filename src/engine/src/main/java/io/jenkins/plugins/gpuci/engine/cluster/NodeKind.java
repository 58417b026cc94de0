package io.jenkins.plugins.gpuci.engine.cluster;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Nodes of a cluster that have the same cards.
 *
 * @param name the same for the kinds that differ only in how many cards they have
 * @param card what each of the cards is like, or null for nodes that are asked for none
 * @param perNode how many cards one job can have
 * @param nodes how many such nodes there are at present
 */
public record NodeKind(String name, Card card, int perNode, int nodes) implements Serializable {
    /** Stands for the cards of nodes that cannot be seen, as those of a pool that has scaled to nothing. */
    public static final int USUAL_MOST_PER_NODE = 8;

    public static final NodeKind CARDLESS = new NodeKind("cpu", null, 0, 0);

    public NodeKind on(int howManyNodes) {
        return new NodeKind(name, card, perNode, howManyNodes);
    }

    /** Whether a card that a probe found is of this kind. A model that was not declared is any. */
    public boolean describes(Card found) {
        return card != null
                && card.arch().equals(found.arch())
                && (card.model() == null || CardLabels.ofModel(card).equals(CardLabels.ofModel(found)));
    }

    /** As the probe would find a job's cards. */
    public List<Card> cards(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> new Card(
                        card.vendor(),
                        "card-" + index,
                        card.model(),
                        card.arch(),
                        card.memoryMiB(),
                        card.driverVersion(),
                        card.migProfile(),
                        null,
                        card.access(),
                        null))
                .toList();
    }
}
