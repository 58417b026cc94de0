package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.card.sampling.Figures;
import io.jenkins.plugins.gpuci.engine.lease.history.CardTime;
import java.util.Comparator;
import java.util.Locale;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * Card-hours of the fleet, a step, a project or a model. What is unknown is null. Each figure is kept within the one that
 * it is a part of, since a card may stay held while its agent is away, and readings may come a step late.
 */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class HoursView {
    static final Comparator<HoursView> MOST_HELD_FIRST = Comparator.<HoursView, Boolean>comparing(
                    row -> row.name == null)
            .thenComparing(row -> -row.held)
            .thenComparing(row -> String.valueOf(row.name));

    private static final double HOUR_MILLIS = 3_600_000;

    @CheckForNull
    @Exported
    public final String name;

    @CheckForNull
    @Exported(skipNull = true)
    public final String url;

    private final long available;
    private final long held;
    private final long measured;
    private final long busy;

    HoursView(String name, String url, long available, CardTime time) {
        this.name = name;
        this.url = url;
        this.available = Math.max(available, time.held());
        this.held = time.held();
        this.measured = Math.min(time.measured(), held);
        this.busy = time.measured() == 0
                ? 0
                : Math.round((double) measured * Math.min(time.busy(), time.measured()) / time.measured());
    }

    @Exported
    public double getAvailableHours() {
        return available / HOUR_MILLIS;
    }

    @Exported
    public double getHeldHours() {
        return held / HOUR_MILLIS;
    }

    /** The part of the held hours whose utilization is known. */
    @Exported
    public double getMeasuredHours() {
        return measured / HOUR_MILLIS;
    }

    @CheckForNull
    @Exported
    public Double getBusyHours() {
        return isUnmeasured() ? null : busy / HOUR_MILLIS;
    }

    public String getHeld() {
        double hours = getHeldHours();
        return hours > 0 && hours < 0.01
                ? "under 0.01"
                : String.format(Locale.ROOT, hours < 10 ? "%.2f" : "%,.0f", hours);
    }

    public String getHeldShare() {
        return share(held, available);
    }

    public String getBusyShare() {
        return isUnmeasured() ? "Unknown" : share(busy, available);
    }

    public String getMeasuredShare() {
        return held == 0 ? "Not held" : share(measured, held);
    }

    public String getUtilization() {
        return held == 0 ? "Not held" : share(busy, measured);
    }

    private boolean isUnmeasured() {
        return held > 0 && measured == 0;
    }

    private static String share(long part, long whole) {
        return whole == 0 ? "Unknown" : Figures.percent(100.0 * part / whole);
    }
}
