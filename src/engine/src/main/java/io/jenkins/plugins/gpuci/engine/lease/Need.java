package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Trait;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A request for cards: so many, of one vendor, on one node, each matching an expression. */
public record Need(LabelExpression label, int count) {
    public static final String ANY_CARD = "gpu";
    public static final int COUNT_LIMIT = 256;

    /** That of a cell that leases no card. */
    public static final Need NONE = new Need(new LabelExpression.Atom(ANY_CARD, true), 0);

    /** @param label blank or null for any card */
    public static Need of(String label, int count) throws GpuCiException {
        if (count < 1 || count > COUNT_LIMIT) {
            throw new GpuCiException("The number of cards must be from 1 to " + COUNT_LIMIT + ", not " + count);
        }
        return new Need(LabelExpression.parse(label == null || label.isBlank() ? ANY_CARD : label), count);
    }

    /** The expression that Jenkins's queue and clouds see. */
    public String nodeLabel() {
        return label.forNode().map(LabelExpression::toString).orElse(ANY_CARD);
    }

    /**
     * Some cards match requests that hardly mean them, and go only to those that name them: a slice among several
     * cards, since CUDA shows a process only one, and a display chip beside a real card.
     *
     * @param all the cards of its node
     * @return the label that this request would have to name to get the card
     */
    Optional<String> labelLackedFor(Card card, List<Card> all) {
        Set<String> named = label.named().collect(Collectors.toSet());
        Optional<String> required = Optional.empty();
        if (card.migProfile() != null && count > 1) {
            required = Optional.of(CardLabels.MIG);
        } else if (card.standsBackAmong(all) && !singlesOut(card, named)) {
            required = Optional.of(Trait.INTEGRATED.label());
        }
        return required.filter(name -> !named.contains(name));
    }

    /** By its model or its target, but not as one in a list of the targets that some code runs on. */
    private static boolean singlesOut(Card card, Set<String> named) {
        List<String> own = CardLabels.ofModel(card);
        return own.stream().anyMatch(named::contains)
                && named.stream().filter(CardLabels::isTarget).allMatch(own::contains);
    }

    String cards() {
        return count + (count == 1 ? " card" : " cards");
    }

    @Override
    public String toString() {
        return cards() + " matching '" + label + "'";
    }
}
