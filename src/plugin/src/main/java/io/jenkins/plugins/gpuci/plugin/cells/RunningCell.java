package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import java.io.IOException;
import java.io.Serializable;

/** The enclosing cell, as the steps inside it find it. */
final class RunningCell implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String id;
    private final String name;
    private long logAtPhaseStart;

    /** @param id that of the flow node of its step, as names may repeat in a build */
    RunningCell(String id, String name) {
        this.id = id;
        this.name = name;
    }

    String id() {
        return id;
    }

    Cell recordIn(Run<?, ?> run) {
        return CellSummary.of(run).cell(id, name);
    }

    void enter(String phase, Run<?, ?> run) throws IOException {
        recordIn(run).enter(phase);
        logAtPhaseStart = run.getLogText().length();
        run.save();
    }

    /** The bytes that the whole build has logged during this phase, and so the most that one of its steps has. */
    long loggedInPhase(Run<?, ?> run) {
        return run.getLogText().length() - logAtPhaseStart;
    }
}
