package io.jenkins.plugins.gpuci.plugin.usage;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.card.sampling.CardActivity;
import io.jenkins.plugins.gpuci.engine.card.sampling.Figures;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** One card in one lease. What was not measured is null. */
@ExportedBean(defaultVisibility = 3)
@Restricted(NoExternalUse.class)
public final class MeasuredCard {
    @Exported
    public final String id;

    @Exported
    public final String model;

    @CheckForNull
    @Exported
    public final Double meanUtilization;

    @CheckForNull
    @Exported
    public final Integer peakUtilization;

    @CheckForNull
    @Exported
    public final Integer peakMemoryMiB;

    @Exported
    public final long stepMillis;

    /** The mean percentage in each step from the lease's beginning. */
    @Exported
    public final String utilization;

    /** The peak in each step. */
    @Exported
    public final String memoryMiB;

    MeasuredCard(CardActivity activity) {
        this.id = activity.card().id();
        this.model = activity.card().displayName();
        this.meanUtilization = activity.meanUtilization();
        this.peakUtilization = activity.peakUtilization();
        this.peakMemoryMiB = activity.peakMemoryMiB();
        this.stepMillis = activity.stepMillis();
        this.utilization = join(activity.utilization());
        this.memoryMiB = join(activity.memoryMiB());
    }

    public String getDisplayUtilization() {
        return meanUtilization == null
                ? "Unknown"
                : Figures.percent(meanUtilization) + " mean, " + peakUtilization + "% peak";
    }

    boolean hasFigures() {
        return meanUtilization != null || peakMemoryMiB != null;
    }

    /** Numbers and blanks between commas. XStream would spend a line on each item of a list. */
    private static String join(List<Integer> steps) {
        return steps.stream().map(step -> Objects.toString(step, "")).collect(Collectors.joining(","));
    }
}
