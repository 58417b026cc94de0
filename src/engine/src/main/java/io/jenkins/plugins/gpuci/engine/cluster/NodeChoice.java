package io.jenkins.plugins.gpuci.engine.cluster;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/** So many cards, on any one node of these kinds. */
public record NodeChoice(int cards, List<NodeKind> kinds) implements Serializable {
    public NodeChoice {
        kinds = List.copyOf(kinds);
    }

    public List<String> names() {
        return kinds.stream().map(NodeKind::name).distinct().toList();
    }

    public int nodes() {
        return kinds.stream().mapToInt(NodeKind::nodes).sum();
    }

    /** Whether no node is left with enough cards, beside those that the asker itself holds there. */
    public boolean isBlockedBy(List<Card> held) {
        return cards > 0
                && kinds.stream()
                        .allMatch(kind -> kind.nodes() == 1
                                && kind.perNode()
                                                - held.stream()
                                                        .filter(kind::describes)
                                                        .count()
                                        < cards);
    }

    /** What the cards count as until their agent has said what they are. */
    String model() {
        return cards == 0 ? "" : kinds.get(0).card().displayName();
    }

    @Override
    public String toString() {
        return cards == 0
                ? "a node with no card"
                : cards + " x "
                        + kinds.stream()
                                .map(kind -> kind.card().displayName())
                                .distinct()
                                .collect(Collectors.joining(" or "));
    }
}
