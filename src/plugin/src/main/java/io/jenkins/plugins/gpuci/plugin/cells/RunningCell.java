package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import java.io.IOException;
import java.io.Serializable;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The enclosing cell, as the steps inside it find it. */
@Restricted(NoExternalUse.class)
public final class RunningCell implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String id;
    private final String name;
    private long logAtPhaseStart;

    /** @param id that of the flow node of its step, as names may repeat in a build */
    RunningCell(String id, String name) {
        this.id = id;
        this.name = name;
    }

    /** Begins a phase of a step's cell. Pipeline saves the build at each step that its durability asks for. */
    public static void mark(StepContext context, @CheckForNull String phase) throws IOException, InterruptedException {
        RunningCell cell = phase == null ? null : context.get(RunningCell.class);
        if (cell != null) {
            cell.enter(phase, context.get(Run.class));
        }
    }

    String id() {
        return id;
    }

    public Cell recordIn(Run<?, ?> run) {
        return CellSummary.of(run).cell(id, name);
    }

    void enter(String phase, Run<?, ?> run) {
        recordIn(run).enter(phase);
        logAtPhaseStart = run.getLogText().length();
    }

    /** The bytes that the whole build has logged during this phase, and so the most that one of its steps has. */
    long loggedInPhase(Run<?, ?> run) {
        return run.getLogText().length() - logAtPhaseStart;
    }
}
