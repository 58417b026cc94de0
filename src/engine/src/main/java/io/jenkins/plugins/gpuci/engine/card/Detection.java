package io.jenkins.plugins.gpuci.engine.card;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The cards that a probe found.
 *
 * @param problems what it could not read, and so what may be missing from the cards
 */
public record Detection(List<Card> cards, List<String> problems) implements Serializable {
    public static final Detection NOTHING = new Detection(List.of(), List.of());

    public Detection {
        Set<String> ids = new HashSet<>();
        cards = ReportLimits.list(cards.stream()
                .filter(card -> card.id() == null || ids.add(card.id()))
                .toList());
        problems = ReportLimits.list(problems.stream().map(ReportLimits::text).toList());
    }

    public static Detection failed(String problem) {
        return new Detection(List.of(), List.of(problem));
    }

    public Detection plus(Detection other) {
        return new Detection(
                Stream.concat(cards.stream(), other.cards.stream()).toList(),
                Stream.concat(problems.stream(), other.problems.stream()).toList());
    }

    /** The same problems, with each card changed. */
    public Detection map(UnaryOperator<Card> change) {
        return new Detection(cards.stream().map(change).toList(), problems);
    }

    /**
     * Fills in from an earlier probe of the same machine. A broken driver forgets its cards and a card off the bus
     * loses its name, but people need to see which card it was, and builds need to know that it is worth waiting for.
     */
    public Detection remembering(Detection earlier) {
        List<Card> known = new ArrayList<>();
        List<Card> unexplained = new ArrayList<>(cards);
        for (Card before : earlier.cards) {
            if (before.id() == null) {
                continue;
            }
            Optional<Card> same =
                    cards.stream().filter(now -> before.id().equals(now.id())).findFirst();
            Optional<Card> now = same.or(() -> inSlotOf(before));
            if (now.isEmpty()) {
                known.add(before.withFault(problems.isEmpty() ? "The driver no longer reports it" : problems.get(0)));
            } else if (!now.get().usable() && (same.isPresent() || now.get().memoryMiB() == null)) {
                known.add(before.withFault(now.get().fault()));
                unexplained.remove(now.get());
            } else if (same.isPresent()) {
                known.add(same.get());
                unexplained.remove(same.get());
            }
            // Otherwise the slot was partitioned anew or holds another card, and the old one is gone for good.
        }
        known.addAll(unexplained);
        return new Detection(known, problems);
    }

    private Optional<Card> inSlotOf(Card before) {
        return cards.stream()
                .filter(now -> now.busId() != null && now.busId().equals(before.busId()))
                .findFirst();
    }
}
