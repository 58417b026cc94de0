package io.jenkins.plugins.gpuci.engine.lease.file;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Which lock stands for which card, in this process. */
record CardLocks(Path folder, Host host) {
    static CardLocks in(Path home, Host host) {
        return new CardLocks(home.resolve("leases"), host);
    }

    /** A process that was started in a lease, of Jenkins or of the command line, may use that lease's cards. */
    boolean isInherited(Card card) {
        return new LeaseInEffect(host.environment()).cardIds().contains(card.id());
    }

    /** The processes within a lease take turns at its cards, by a lock of their own for each depth of leases. */
    CardLock of(Card card) {
        String depth = isInherited(card)
                ? ".within-" + LeaseMark.in(host.environment()).size()
                : "";
        return new CardLock(folder, outermost(card).name() + depth);
    }

    CardLock outermost(Card card) {
        return new CardLock(folder, CardLabels.slug(card.id()));
    }

    List<Card> heldBy(Collection<String> marks, List<Card> cards) throws IOException {
        List<Card> held = new ArrayList<>();
        for (Card card : cards) {
            if (card.id() != null && of(card).mark().filter(marks::contains).isPresent()) {
                held.add(card);
            }
        }
        return held;
    }

    List<String> names(List<Card> cards) {
        return cards.stream().map(card -> of(card).name()).toList();
    }
}
