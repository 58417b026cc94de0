package io.jenkins.plugins.gpuci.plugin.pages;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** The fleet's cards by status, each counted once. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class Totals {
    private final Map<Object, CardStatus> byCard = new HashMap<>();

    Totals(List<NodeView> nodes) {
        nodes.stream()
                .flatMap(node -> node.getCards().stream())
                .forEach(card -> byCard.merge(
                        Objects.<Object>requireNonNullElse(card.id, card),
                        card.status(),
                        BinaryOperator.minBy(Comparator.<CardStatus>naturalOrder())));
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
        return getCards() - getFree() - getHeld() - getKept();
    }

    int count(CardStatus status) {
        return Collections.frequency(byCard.values(), status);
    }
}
