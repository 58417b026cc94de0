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

/**
 * How long the leases waited that asked for one thing.
 *
 * @param cards null for the requests that the history had no room to tell apart
 * @param label null for those too, and for labels from jobs that the user may not see
 */
@ExportedBean
@Restricted(NoExternalUse.class)
public record WaitsView(
        @Exported @CheckForNull Integer cards,
        @Exported @CheckForNull String label,
        @Exported long leases,
        long medianMillis,
        long worstMillis) {

    static WaitsView of(RequestedCards ask, Waits waits) {
        Integer cards = ask.equals(RequestedCards.OTHER) ? null : ask.cards();
        return new WaitsView(
                cards, Util.fixEmpty(ask.label()), waits.count(), waits.medianMillis(), waits.worstMillis());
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
