package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import io.jenkins.plugins.gpuci.engine.card.sampling.Figures;
import io.jenkins.plugins.gpuci.engine.lease.history.RequestedCards;
import io.jenkins.plugins.gpuci.engine.lease.history.Waits;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** How long the leases waited that asked for one thing. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class WaitsView {
    private final RequestedCards ask;
    private final long leases;
    private final long medianMillis;
    private final long worstMillis;

    WaitsView(RequestedCards ask, Waits waits) {
        this.ask = ask;
        this.leases = waits.count();
        this.medianMillis = waits.medianMillis();
        this.worstMillis = waits.worstMillis();
    }

    /** Null for the requests that the history had no room to tell apart. */
    @CheckForNull
    @Exported
    public Integer getCards() {
        return ask.equals(RequestedCards.OTHER) ? null : ask.cards();
    }

    /** Null for those too, and for labels from jobs that the user may not see. */
    @CheckForNull
    @Exported
    public String getLabel() {
        return Util.fixEmpty(ask.label());
    }

    @Exported
    public long getLeases() {
        return leases;
    }

    @Exported
    public double getMedianSeconds() {
        return medianMillis / 1000.0;
    }

    @Exported
    public double getWorstSeconds() {
        return worstMillis / 1000.0;
    }

    public String getMedian() {
        return Figures.duration(medianMillis);
    }

    public String getWorst() {
        return Figures.duration(worstMillis);
    }
}
