package io.jenkins.plugins.gpuci.plugin.usage;

import io.jenkins.plugins.gpuci.engine.card.Card;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A card that a build held. A class and not a record, because XStream cannot read records back. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class UsedCard {
    private final String node;
    private final String vendor;
    private final String id;
    private final String model;
    private final String arch;
    private final Integer memoryMiB;
    private final String driver;

    UsedCard(String node, Card card) {
        this.node = node;
        this.vendor = card.vendor().id();
        this.id = card.id();
        this.model = card.displayName();
        this.arch = card.arch();
        this.memoryMiB = card.memoryMiB();
        this.driver = card.driverVersion();
    }

    /** Empty for the built-in node. */
    @Exported
    public String getNode() {
        return node;
    }

    @Exported
    public String getVendor() {
        return vendor;
    }

    @Exported
    public String getId() {
        return id;
    }

    @Exported
    public String getModel() {
        return model;
    }

    @Exported
    public String getArch() {
        return arch;
    }

    @Exported
    public Integer getMemoryMiB() {
        return memoryMiB;
    }

    @Exported
    public String getDriver() {
        return driver;
    }
}
