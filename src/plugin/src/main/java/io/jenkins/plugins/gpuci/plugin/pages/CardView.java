package io.jenkins.plugins.gpuci.plugin.pages;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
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

    CardView(Card card, boolean online) {
        this.card = card;
        this.online = online;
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
        return online && isUsable() && Leases.get().scheduler().holdersOf(card).isEmpty();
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
        return Leases.get().scheduler().holdersOf(card).stream()
                .map(lease -> BuildView.of(lease.owner()))
                .toList();
    }
}
