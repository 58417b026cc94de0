package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Crowding;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.lease.CardState;
import io.jenkins.plugins.gpuci.plugin.fleet.CardFacts;
import io.jenkins.plugins.gpuci.plugin.fleet.NodeReport;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** One card, its health and its holders. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class CardView extends CardFacts {
    private final Card card;

    /** Null for a card that a lease still holds, but its node no longer reports. */
    @CheckForNull
    private final NodeReport report;

    private final boolean online;
    private final CardState state;

    CardView(Card card, @CheckForNull NodeReport report, boolean online) {
        super(card);
        this.card = card;
        this.report = report;
        this.online = online;
        this.state = Leases.view().stateOf(card);
    }

    @Exported
    public boolean isReported() {
        return report != null;
    }

    @Exported
    public boolean isUsable() {
        return isReported() && card.usable();
    }

    @Exported
    public boolean isOutOfService() {
        return OutOfService.get().contains(card);
    }

    @Exported
    public List<String> getOutOfServiceReasons() {
        return OutOfService.get().reasonsFor(card);
    }

    /** What the last probe found wrong, whether or not it is also out of service. */
    @CheckForNull
    @Exported
    public String getFault() {
        if (report == null) {
            return null;
        }
        Stream<String> probed = report.probed().cards().stream()
                .filter(found -> Objects.equals(found.id(), card.id()))
                .flatMap(found -> Stream.ofNullable(found.fault()));
        return isOutOfService()
                ? Stream.concat(probed, Stream.ofNullable(report.failure()))
                        .findFirst()
                        .orElse(null)
                : card.fault();
    }

    public boolean isFaulty() {
        return isOutOfService() ? getFault() != null : !card.usable();
    }

    public boolean isFree() {
        return status() == CardStatus.FREE;
    }

    /** The build that keeps it from others while it waits for more cards, or null. */
    @CheckForNull
    @Exported(inline = true)
    public BuildView getKeptFor() {
        return state.keptFor() == null ? null : BuildView.of(state.keptFor().owner());
    }

    /** Whether processes from outside any lease hold so much of its memory that it is not leased. */
    @Exported
    public boolean isFull() {
        return state.crowding() == Crowding.FULL;
    }

    /** Null if there are none to speak of. They may be any job's, so only an administrator is told their names. */
    @CheckForNull
    @Exported
    public String getOccupants() {
        return state.outsiders()
                .filter(named -> online)
                .map(named -> Jenkins.get().hasPermission(Jenkins.ADMINISTER)
                        ? named
                        : "other processes hold " + state.occupancy().usedMiB() + " MiB")
                .orElse(null);
    }

    /** What keeps it from being handed on by a block that is over, or null. */
    @CheckForNull
    @Exported
    public String getHandOver() {
        return state.holders().stream()
                .flatMap(lease -> Leases.get()
                        .handOverOf(lease)
                        .map(status -> BuildView.of(lease.owner()).isHidden() ? "its cards are being cleaned" : status)
                        .stream())
                .findFirst()
                .orElse(null);
    }

    @Exported
    public String getReason() {
        return card.fault();
    }

    @Exported
    public List<String> getLabels() {
        return List.copyOf(CardLabels.of(card));
    }

    @Exported(inline = true)
    public List<HolderView> getHolders() {
        return state.holders().stream().map(HolderView::new).toList();
    }

    boolean isHeld() {
        return !state.holders().isEmpty();
    }

    /** What keeps it from the next build, which outlasts any holder. */
    CardStatus status() {
        if (isOutOfService()) {
            return CardStatus.OUT_OF_SERVICE;
        }
        if (!online || !isReported()) {
            return CardStatus.OFFLINE;
        }
        if (!isUsable()) {
            return CardStatus.FAULTY;
        }
        if (isHeld()) {
            return CardStatus.HELD;
        }
        if (isFull()) {
            return CardStatus.OCCUPIED;
        }
        return state.keptFor() == null ? CardStatus.FREE : CardStatus.KEPT;
    }
}
