package io.jenkins.plugins.gpuci.plugin.usage;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.plugin.fleet.CardFacts;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A card that a build held. A class and not a record, because XStream cannot read records back. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class UsedCard extends CardFacts {
    /** Empty for the built-in node. */
    @Exported
    public final String node;

    UsedCard(String node, Card card) {
        super(card);
        this.node = node;
    }
}
