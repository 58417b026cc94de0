package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.Extension;
import hudson.model.EnvironmentContributingAction;
import hudson.model.InvisibleAction;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.Schedule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Marks a build that runs some cells of an earlier one again. It takes over the other cells' results, so that it is green only if
 * they were.
 */
@Restricted(NoExternalUse.class)
public final class Rerun extends InvisibleAction implements EnvironmentContributingAction {
    private final int earlier;
    private final String name;

    /** Where those that run are among the earlier build's cells. */
    private final HashSet<Integer> places;

    Rerun(int earlier, String name, Set<Integer> places) {
        this.earlier = earlier;
        this.name = name;
        this.places = new HashSet<>(places);
    }

    /** Leaves out the cells whose results this build takes over. Those of a call that the earlier build never came to are run. */
    public Schedule narrow(Schedule schedule, Run<?, ?> run, TaskListener log) throws AbortException {
        Run<?, ?> original = run.getParent().getBuildByNumber(earlier);
        if (original == null) {
            throw new AbortException("Cannot run " + name + " again, since build #" + earlier + " has been deleted.");
        }
        List<CellSummary.Entry> before = CellSummary.entriesOf(original);
        List<Schedule.Slot> slots = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (Schedule.Slot slot : schedule.cells()) {
            CellSummary.Entry kept = named(slot.name(), before)
                    .skip(named(slot.name(), CellSummary.entriesOf(run)).count())
                    .findFirst()
                    .filter(entry -> !places.contains(before.indexOf(entry)))
                    .orElse(null);
            slots.add(kept == null ? slot : new Schedule.Slot(slot.name(), slot.allowFailure(), slot.axes(), null));
            if (kept != null) {
                int ranIn = kept.ranIn == 0 ? earlier : kept.ranIn;
                CellSummary.add(run, new CellSummary.Entry(kept.id, kept.cell, kept.axes(), false, ranIn));
                log.getLogger().println("[gpu-ci] Not run again. In #" + ranIn + ", " + kept.cell);
                if (kept.isYetToPass() && kept.cell.outcome() == Cell.Outcome.UNSTABLE) {
                    run.setResult(Result.UNSTABLE);
                } else if (kept.isYetToPass()) {
                    failures.add(slot.name());
                }
            }
        }
        String failure = failures.isEmpty()
                ? ""
                : "These cells were not run again, and have yet to pass: " + String.join(", ", failures) + ".";
        return new Schedule(slots, schedule.failFast(), schedule.maxParallel(), failure);
    }

    private static Stream<CellSummary.Entry> named(String name, List<CellSummary.Entry> entries) {
        return entries.stream()
                .filter(entry -> !entry.inner && entry.cell.name().equals(name));
    }

    @Override
    public void buildEnvironment(@NonNull Run<?, ?> run, @NonNull EnvVars variables) {
        variables.put("GPU_CI_RERUN", name);
    }

    /** A Jenkinsfile may choose its cells by what started the build. It goes first, since other listeners report the result. */
    @Extension(ordinal = 1000)
    public static final class LeftOutCells extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, @NonNull TaskListener listener) {
            Rerun rerun = run.getAction(Rerun.class);
            Run<?, ?> original = rerun == null ? null : run.getParent().getBuildByNumber(rerun.earlier);
            if (original == null) {
                return;
            }
            for (CellSummary.Entry entry : CellSummary.entriesOf(original)) {
                String cell = entry.cell.name();
                if (entry.isYetToPass()
                        && named(cell, CellSummary.entriesOf(run)).findAny().isEmpty()) {
                    listener.error(cell + " did not pass in #" + rerun.earlier + ", and this build has no such cell.");
                    run.setResult(Result.FAILURE);
                }
            }
        }
    }
}
