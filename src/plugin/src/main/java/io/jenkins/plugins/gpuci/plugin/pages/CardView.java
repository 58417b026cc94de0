package io.jenkins.plugins.gpuci.plugin.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.lease.CardState;
import io.jenkins.plugins.gpuci.engine.occupancy.Crowding;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.List;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** One card, its health and its holders. */
@ExportedBean
public final class CardView {
    private final Card card;
    private final boolean online;
    private final CardState state;

    CardView(Card card, boolean online) {
        this.card = card;
        this.online = online;
        this.state = Leases.get().stateOf(card);
    }

    @Exported
    public String getVendor() {
        return card.vendor().id();
    }

    @Exported
    public String getId() {
        return card.id();
    }

    @Exported
    public String getModel() {
        return card.displayName();
    }

    @Exported
    public String getArch() {
        return card.arch();
    }

    @Exported
    public Integer getMemoryMiB() {
        return card.memoryMiB();
    }

    @Exported
    public String getDriver() {
        return card.driverVersion();
    }

    @Exported
    public boolean isUsable() {
        return card.usable();
    }

    @Exported
    public boolean isOutOfService() {
        return OutOfService.get().contains(card);
    }

    /** Unusable for a reason that no administrator chose. */
    public boolean isFaulty() {
        return !isUsable() && !isOutOfService();
    }

    public boolean isFree() {
        return online && isUsable() && state.holders().isEmpty() && !isFull();
    }

    /** Whether processes from outside any lease hold so much of its memory that it is not leased. */
    @Exported
    public boolean isFull() {
        return state.crowding() == Crowding.FULL;
    }

    /** Those processes and their memory, or null if there are none to speak of. */
    @CheckForNull
    @Exported
    public String getOccupants() {
        return online ? state.outsiders().orElse(null) : null;
    }

    /** What keeps it from being handed on by a block that is over, or null. */
    @CheckForNull
    @Exported
    public String getHandOver() {
        return state.holders().stream()
                .flatMap(lease -> Leases.get().handOverOf(lease).stream())
                .findFirst()
                .orElse(null);
    }

    @Exported
    public String getReason() {
        return card.fault();
    }

    @Exported
    public List<String> getLabels() {
        return List.copyOf(card.labels());
    }

    @Exported(inline = true)
    public List<BuildView> getHolders() {
        return state.holders().stream()
                .map(lease -> BuildView.of(lease.owner()))
                .toList();
    }
}
