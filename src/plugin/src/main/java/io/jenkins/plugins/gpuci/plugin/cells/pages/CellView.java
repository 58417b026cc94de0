package io.jenkins.plugins.gpuci.plugin.cells.pages;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.card.sampling.Figures;
import io.jenkins.plugins.gpuci.engine.cell.PhaseSpan;
import io.jenkins.plugins.gpuci.plugin.cells.CellAddresses;
import io.jenkins.plugins.gpuci.plugin.cells.CellSummary;
import io.jenkins.plugins.gpuci.plugin.cells.CellTests;
import io.jenkins.plugins.gpuci.plugin.lease.WaitReasons;
import java.io.IOException;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/** A cell at one moment, for its row, its page and the remote API. */
@ExportedBean
@Restricted(NoExternalUse.class)
public final class CellView {
    final CellSummary.Entry entry;
    final List<PhaseSpan> spans;
    private final Run<?, ?> run;
    private final String address;
    private final Standing standing;

    /** Null until it is asked for, which a request for the log never does. */
    private CellTests tests;

    /** A stretch of one phase, in milliseconds since the epoch. */
    @ExportedBean
    public record Phase(@Exported String name, @Exported boolean waiting, @Exported long start, @Exported long end) {}

    @ExportedBean
    public record TestCounts(@Exported int passed, @Exported int failed, @Exported int skipped) {}

    CellView(Run<?, ?> run, CellSummary.Entry entry, String address, long now) {
        this.run = run;
        this.entry = entry;
        this.address = address;
        this.standing = Standing.of(entry.cell, run.isBuilding() && entry.ranIn == 0);
        this.spans = entry.ranIn == 0
                ? entry.cell.spans(run.isBuilding() ? now : run.getStartTimeInMillis() + run.getDuration())
                : List.of();
    }

    @Exported
    public String getName() {
        return entry.cell.name();
    }

    /** From Jenkins's root. */
    @Exported
    public String getUrl() {
        return CellAddresses.url(run.getUrl(), address);
    }

    @Exported(name = "result")
    public Standing getStanding() {
        return standing;
    }

    public boolean isOver() {
        return standing != Standing.RUNNING && standing != Standing.WAITING;
    }

    @Exported
    public String getHeadline() {
        return entry.cell.headline(isOver());
    }

    /** Why it did not pass, or why it waits. */
    @Exported
    public String getReason() {
        if (standing != Standing.WAITING) {
            return entry.cell.reason();
        }
        return entry.awaited()
                .map(claim -> WaitReasons.of(claim).orElse(""))
                .orElse("Waiting for another cell to end, as maxParallel allows no more at once");
    }

    @CheckForNull
    @Exported
    public Date getWaitingSince() {
        return standing == Standing.WAITING
                ? new Date(spans.get(spans.size() - 1).start())
                : null;
    }

    @Exported
    public List<String> getEvidence() {
        return entry.cell.evidence();
    }

    /** A row has no room for the cards' ids. */
    public List<String> getBriefEvidence() {
        return getEvidence().stream()
                .map(line -> line.replaceAll(" \\((GPU|MIG)-[^)]*\\)", ""))
                .toList();
    }

    @Exported
    public Map<String, String> getAxes() {
        return entry.axes();
    }

    @Exported(inline = true)
    public List<Phase> getPhases() {
        return spans.stream()
                .map(span -> new Phase(span.phase(), span.waiting(), span.start(), span.end()))
                .toList();
    }

    @Exported(name = "tests", inline = true)
    public TestCounts getTestCounts() throws IOException {
        CellTests own = tests();
        return new TestCounts(
                own.passed().size(), own.failed().size(), own.skipped().size());
    }

    public CellTests tests() throws IOException {
        if (tests == null) {
            tests = CellTests.of(run, entry);
        }
        return tests;
    }

    /** The number of the build that ran it, if this one has only taken over its result. */
    @CheckForNull
    @Exported
    public Integer getRanIn() {
        return entry.ranIn == 0 ? null : entry.ranIn;
    }

    public String getEarlierUrl() {
        return CellAddresses.url(run.getParent().getUrl() + entry.ranIn + "/", address);
    }

    /** Empty if it has not been in that state. */
    public String timeSpent(boolean waiting) {
        long millis = spans.stream()
                .filter(span -> span.waiting() == waiting)
                .mapToLong(PhaseSpan::millis)
                .sum();
        return millis < (waiting ? 1000 : 1) ? "" : Figures.duration(millis);
    }
}
