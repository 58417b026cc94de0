package io.jenkins.plugins.gpuci.plugin.usage;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.card.sampling.Figures;
import io.jenkins.plugins.gpuci.engine.card.sampling.LeaseActivity;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.util.ArrayList;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** What one lease of a build did. What was not measured is null. A class, because XStream cannot read records back. */
@ExportedBean(defaultVisibility = 2)
@Restricted(NoExternalUse.class)
public final class UsedLease {
    /** Empty for the built-in node. */
    @Exported
    public final String node;

    @Exported
    public final String label;

    @Exported
    public final long began;

    @Exported
    public final long waitedMillis;

    @Exported
    public final long heldMillis;

    /** Whether its figures stand for only some of its time or some of its cards. */
    @Exported
    public final boolean partial;

    @CheckForNull
    @Exported
    public final String hint;

    /** Null in the records of earlier releases. */
    final String id;

    private final ArrayList<MeasuredCard> cards = new ArrayList<>();

    UsedLease(Lease lease, LeaseActivity activity) {
        this.id = lease.id();
        this.node = lease.node();
        this.label = ReportLimits.text(lease.wanted());
        this.began = activity.began();
        this.waitedMillis = activity.waitedMillis();
        this.heldMillis = activity.heldMillis();
        this.partial = activity.isPartial();
        this.hint = activity.hint().orElse(null);
        activity.cards().forEach(card -> cards.add(new MeasuredCard(card)));
    }

    @Exported(inline = true)
    public List<MeasuredCard> getCards() {
        return List.copyOf(cards);
    }

    public String getWaited() {
        return Figures.duration(waitedMillis);
    }

    public String getHeld() {
        return Figures.duration(heldMillis);
    }
}
