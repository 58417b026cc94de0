package io.jenkins.plugins.gpuci.plugin.fleet;

import io.jenkins.plugins.gpuci.engine.card.Card;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** What a card is, for pages and the remote API. Builds save these fields, as part of each card that they used. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public abstract class CardFacts {
    @Exported
    public final String vendor;

    @Exported
    public final String id;

    @Exported
    public final String model;

    @Exported
    public final String arch;

    @Exported
    public final Integer memoryMiB;

    @Exported
    public final String driver;

    protected CardFacts(Card card) {
        this.vendor = card.vendor().id();
        this.id = card.id();
        this.model = card.displayName();
        this.arch = card.arch();
        this.memoryMiB = card.memoryMiB();
        this.driver = card.driverVersion();
    }
}
