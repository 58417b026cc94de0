package io.jenkins.plugins.gpuci.plugin.pages;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The fleet's cards by status, each counted once. One that is unavailable but still has a holder counts as held too. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class Totals {
    private final Map<Object, CardStatus> byCard = new HashMap<>();
    private final Set<String> held = new HashSet<>();

    Totals(List<NodeView> nodes) {
        nodes.stream().flatMap(node -> node.getCards().stream()).forEach(this::add);
    }

    private void add(CardView card) {
        byCard.merge(
                Objects.<Object>requireNonNullElse(card.id, card),
                card.status(),
                BinaryOperator.minBy(Comparator.<CardStatus>naturalOrder()));
        if (card.isHeld()) {
            held.add(card.id);
        }
    }

    @Exported
    public int getCards() {
        return byCard.size();
    }

    @Exported
    public int getFree() {
        return count(CardStatus.FREE);
    }

    @Exported
    public int getHeld() {
        return count(CardStatus.HELD);
    }

    @Exported
    public int getKept() {
        return count(CardStatus.KEPT);
    }

    @Exported
    public int getOccupied() {
        return count(CardStatus.OCCUPIED);
    }

    @Exported
    public int getFaulty() {
        return count(CardStatus.FAULTY);
    }

    @Exported
    public int getOutOfService() {
        return count(CardStatus.OUT_OF_SERVICE);
    }

    @Exported
    public int getOffline() {
        return count(CardStatus.OFFLINE);
    }

    public int getUnavailable() {
        return getFaulty() + getOutOfService() + getOffline() + getOccupied();
    }

    public int getHeldAndUnavailable() {
        return getHeld() - Collections.frequency(byCard.values(), CardStatus.HELD);
    }

    int count(CardStatus status) {
        return status == CardStatus.HELD ? held.size() : Collections.frequency(byCard.values(), status);
    }
}
