package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.WaitReasons;
import io.jenkins.plugins.gpuci.plugin.usage.UsedToolchain;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The enclosing cell, as the steps inside it find it. What they tell it outside any cell is dropped. */
@Restricted(NoExternalUse.class)
public final class RunningCell implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final Logger LOGGER = Logger.getLogger(RunningCell.class.getName());

    private final String id;
    private final String name;

    /** Null in what an earlier release saved. */
    private final CellSecrets secrets;

    /** What it was waiting for when it gave up, unless it has gone on since. */
    private volatile String unserved;

    /** The flow node at which it last asked for an agent, and how many lines of evidence it had by then. */
    private String lastTry;

    private int evidenceBeforeTry;

    RunningCell(String id, String name, CellSecrets secrets) {
        this.id = id;
        this.name = name;
        this.secrets = secrets;
    }

    /** Begins a phase. Pipeline saves the build at each step that its durability asks for. */
    public static void mark(StepContext context, @CheckForNull String phase) throws IOException, InterruptedException {
        RunningCell cell = phase == null ? null : context.get(RunningCell.class);
        if (cell != null) {
            Run<?, ?> run = context.get(Run.class);
            CellSummary.Entry entry = cell.entryIn(run);
            cell.unserved = null;
            entry.cell.enter(phase, run.getLogText().length());
            CellListener.tell(run, entry);
        }
    }

    /** A cell asks for an agent after failing on one only to try again, so what it showed there no longer counts. */
    public static void beginTry(StepContext context) throws IOException, InterruptedException {
        RunningCell cell = context.get(RunningCell.class);
        if (cell != null) {
            Run<?, ?> run = context.get(Run.class);
            CellSummary.Entry entry = cell.entryIn(run);
            if (cell.lastTry != null && CellGraph.of(run, entry).hasFailed(cell.lastTry)) {
                entry.addLostTry(cell.lastTry);
                entry.cell.keepEvidence(cell.evidenceBeforeTry);
            }
            cell.lastTry = context.get(FlowNode.class).getId();
            cell.evidenceBeforeTry = entry.cell.evidence().size();
        }
    }

    public static void beginWait(StepContext context, Claim claim) throws IOException, InterruptedException {
        RunningCell cell = context.get(RunningCell.class);
        if (cell != null) {
            Run<?, ?> run = context.get(Run.class);
            cell.unserved = null;
            cell.entryIn(run).beginWait(claim.id(), run.getLogText().length());
        }
    }

    /** Call it before the claim leaves the line. It does nothing if the wait is over already. */
    public static void endWait(StepContext context, Claim claim, boolean served) {
        try {
            // The queue's lock may be held, so a build that is still being loaded is not waited for.
            RunningCell cell = context.isReady() ? context.get(RunningCell.class) : null;
            if (cell != null) {
                Run<?, ?> run = context.get(Run.class);
                if (cell.entryIn(run).endWait(claim.id(), run.getLogText().length()) && !served) {
                    cell.unserved = WaitReasons.of(claim.id()).orElse(null);
                }
            }
        } catch (IOException | InterruptedException buildIsGone) {
            LOGGER.log(Level.FINE, buildIsGone, () -> "Cannot end the wait of " + context);
        }
    }

    public static void addToolchains(StepContext context, List<UsedToolchain> used)
            throws IOException, InterruptedException {
        RunningCell cell = context.get(RunningCell.class);
        if (cell != null) {
            cell.entryIn(context.get(Run.class)).addToolchains(used);
        }
    }

    /** Made again if a crash came before the build was saved with it. */
    public CellSummary.Entry entryIn(Run<?, ?> run) {
        return CellSummary.entriesOf(run).stream()
                .filter(entry -> entry.ranIn == 0 && entry.id.equals(id))
                .findFirst()
                .orElseGet(() -> addTo(run, Map.of(), false));
    }

    CellSummary.Entry addTo(Run<?, ?> run, Map<String, String> axes, boolean inner) {
        CellSummary.Entry entry = new CellSummary.Entry(id, new Cell(name), axes, inner, 0);
        CellSummary.add(run, entry);
        return entry;
    }

    public CellSecrets secrets() {
        return Objects.requireNonNullElseGet(secrets, CellSecrets::new);
    }

    String name() {
        return name;
    }

    Optional<String> unserved() {
        return Optional.ofNullable(unserved);
    }
}
