package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.InvisibleAction;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jenkins.model.RunAction2;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A build's cells, as its page lists them. */
@Restricted(NoExternalUse.class)
public final class CellSummary extends InvisibleAction implements RunAction2 {
    private final CopyOnWriteArrayList<Entry> entries = new CopyOnWriteArrayList<>();
    private transient Run<?, ?> run;

    private static final class Entry {
        private final String id;
        private final Cell cell;

        Entry(String id, Cell cell) {
            this.id = id;
            this.cell = cell;
        }
    }

    private CellSummary() {}

    static synchronized CellSummary of(Run<?, ?> run) {
        CellSummary summary = run.getAction(CellSummary.class);
        if (summary == null) {
            summary = new CellSummary();
            run.addAction(summary);
        }
        return summary;
    }

    synchronized Cell cell(String id, String name) {
        for (Entry entry : entries) {
            if (entry.id.equals(id)) {
                return entry.cell;
            }
        }
        Cell cell = new Cell(name);
        entries.add(new Entry(id, cell));
        return cell;
    }

    public List<Cell> getCells() {
        return entries.stream().map(entry -> entry.cell).toList();
    }

    /** A build that was killed never ended its cells. */
    public String statusOf(Cell cell) {
        if (cell.outcome() == Cell.Outcome.RUNNING && !run.isBuilding()) {
            return "did not end";
        }
        return cell.status();
    }

    public String iconOf(Cell cell) {
        return switch (cell.outcome()) {
            case RUNNING -> run.isBuilding() ? "symbol-status-nobuilt-anime" : "symbol-status-aborted";
            case PASSED -> "symbol-status-blue";
            case UNSTABLE -> "symbol-status-yellow";
            case FAILED -> "symbol-status-red";
            case STOPPED -> "symbol-status-aborted";
            case NOT_STARTED -> "symbol-status-nobuilt";
        };
    }

    @Override
    public void onAttached(Run<?, ?> owner) {
        run = owner;
    }

    @Override
    public void onLoad(Run<?, ?> owner) {
        run = owner;
    }
}
