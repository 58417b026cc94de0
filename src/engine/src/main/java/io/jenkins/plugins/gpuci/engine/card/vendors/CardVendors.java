package io.jenkins.plugins.gpuci.engine.card.vendors;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.amd.Amd;
import io.jenkins.plugins.gpuci.engine.card.nvidia.Nvidia;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The one list of the vendors' implementations. */
public final class CardVendors {
    /** In the order in which they are asked. They share a deadline, all of which a hung {@code nvidia-smi} takes. */
    public static final List<CardVendor> ALL = List.of(new Amd(), new Nvidia());

    private CardVendors() {}

    public static CardVendor of(Card card) {
        return find(each -> each.vocabulary().vendor() == card.vendor()).orElseThrow();
    }

    /** @param toolchain the id of a kind that compiles for one vendor's cards */
    public static CardVendor compiledForBy(String toolchain) {
        return find(each -> each.vocabulary().toolchain().equals(toolchain)).orElseThrow();
    }

    /** Empty outside a lease. */
    public static Optional<CardVendor> owning(LeaseInEffect lease) {
        return find(each -> !lease.cardIds().isEmpty() && each.owns(lease));
    }

    public static List<Card> cardsOf(CardVendor vendor, List<Card> cards) {
        return cards.stream().filter(card -> of(card) == vendor).toList();
    }

    private static Optional<CardVendor> find(Predicate<CardVendor> test) {
        return ALL.stream().filter(test).findFirst();
    }
}
