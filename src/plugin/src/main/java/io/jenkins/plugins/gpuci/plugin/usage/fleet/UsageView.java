package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import hudson.Util;
import hudson.model.Item;
import io.jenkins.plugins.gpuci.engine.lease.history.CardTime;
import io.jenkins.plugins.gpuci.engine.lease.history.RequestedCards;
import io.jenkins.plugins.gpuci.engine.lease.history.Sums;
import io.jenkins.plugins.gpuci.engine.lease.history.UsageReport;
import io.jenkins.plugins.gpuci.engine.lease.history.Waits;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A period's report as one user may see it. What they may not see is summed in rows with no name. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class UsageView {
    private final UsageReport report;
    private final Sums sums;
    private final ZoneId zone;
    private final Viewer viewer;

    UsageView(UsageReport report, ZoneId zone, Viewer viewer) {
        this.report = report;
        this.sums = report.sums();
        this.zone = zone;
        this.viewer = viewer;
    }

    @Exported
    public String getPeriod() {
        return report.period().id();
    }

    /** That in which today began. */
    @Exported
    public String getZone() {
        return zone.getId();
    }

    @Exported
    public long getStepMillis() {
        return report.period().stepMillis();
    }

    @Exported(inline = true)
    public HoursView getTotal() {
        return new HoursView(null, null, sums.totalAvailable(), sums.total());
    }

    /** Each is named by the time of its start. */
    @Exported(inline = true)
    public List<HoursView> getSteps() {
        return report.steps().stream()
                .map(step -> new HoursView(
                        Instant.ofEpochMilli(step.start()).toString(), null, step.available(), step.time()))
                .toList();
    }

    /** What is available to a project is the whole fleet. */
    @Exported(inline = true)
    public List<HoursView> getProjects() {
        Map<String, CardTime> shown = new HashMap<>();
        sums.projects()
                .forEach((name, time) -> shown.merge(viewer.maySee(name) ? name : Sums.OTHER, time, CardTime::plus));
        long available = Math.max(sums.totalAvailable(), sums.total().held());
        return shown.entrySet().stream()
                .map(each -> new HoursView(
                        Util.fixEmpty(each.getKey()),
                        viewer.readable(each.getKey()).map(Item::getUrl).orElse(null),
                        available,
                        each.getValue()))
                .sorted(HoursView.MOST_HELD_FIRST)
                .toList();
    }

    @Exported(inline = true)
    public List<HoursView> getModels() {
        return Stream.concat(sums.available().keySet().stream(), sums.models().keySet().stream())
                .distinct()
                .map(model -> new HoursView(
                        Util.fixEmpty(model),
                        null,
                        sums.available().getOrDefault(model, 0L),
                        sums.models().getOrDefault(model, CardTime.NONE)))
                .sorted(HoursView.MOST_HELD_FIRST)
                .toList();
    }

    @Exported(inline = true)
    public List<WaitsView> getWaits() {
        Map<RequestedCards, Waits> shown = new HashMap<>();
        sums.waits().forEach((ask, waits) -> {
            RequestedCards named =
                    waits.jobs().stream().anyMatch(viewer::maySee) ? ask : new RequestedCards(ask.cards(), Sums.OTHER);
            shown.computeIfAbsent(named, key -> new Waits()).addAll(waits);
        });
        return shown.entrySet().stream()
                .map(each -> WaitsView.of(each.getKey(), each.getValue()))
                .sorted(Comparator.comparingDouble(WaitsView::getMedianSeconds).reversed())
                .toList();
    }
}
