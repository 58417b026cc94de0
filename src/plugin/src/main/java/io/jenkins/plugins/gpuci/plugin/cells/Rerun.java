package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.model.EnvironmentContributingAction;
import hudson.model.Failure;
import hudson.model.InvisibleAction;
import hudson.model.Item;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.plugins.git.GitSCM;
import hudson.plugins.git.RevisionParameterAction;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.cps.CpsScmFlowDefinition;
import org.jenkinsci.plugins.workflow.cps.replay.ReplayAction;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Marks a build that runs one cell of an earlier one again. It takes over the other cells' results, so that it is green only if
 * they were.
 */
@Restricted(NoExternalUse.class)
public final class Rerun extends InvisibleAction implements EnvironmentContributingAction {
    private final int earlier;
    private final String name;

    /** Its place among the earlier build's cells. */
    private final int place;

    private Rerun(int earlier, String name, int place) {
        this.earlier = earlier;
        this.name = name;
        this.place = place;
    }

    /** Whether the current user may ask for one, once the build has ended. */
    public static boolean isOffered(Run<?, ?> run, CellSummary.Entry entry) {
        return !entry.inner && run.getParent().isBuildable() && run.hasPermission(Item.BUILD);
    }

    /** As Pipeline's own <i>Rebuild</i> does, with the same script, parameters and commit. */
    public static void schedule(Run<?, ?> run, CellSummary.Entry entry) {
        ReplayAction replay = run.getAction(ReplayAction.class);
        if (replay == null || run.isBuilding() || !isOffered(run, entry)) {
            throw new Failure("This cell cannot be run again: its build is still running, or its job is disabled");
        }
        String script = replay.getOriginalScript();
        Map<String, String> loaded = replay.getOriginalLoadedScripts();
        Rerun rerun = new Rerun(
                run.getNumber(), entry.cell.name(), CellSummary.entriesOf(run).indexOf(entry));
        Optional<RevisionParameterAction> commit = commitOf(run);
        // The lock keeps the item from starting before it has these.
        Queue.withLock(() -> {
            Queue.Item item = replay.run2(script, loaded);
            if (item == null) {
                throw new Failure("Jenkins did not accept another build of this job");
            }
            item.addAction(rerun);
            commit.ifPresent(item::addAction);
        });
    }

    /** A branch's job keeps its commit by itself, where a plain one would take its branch's newest. */
    private static Optional<RevisionParameterAction> commitOf(Run<?, ?> run) {
        if (run.getParent() instanceof WorkflowJob job
                && job.getDefinition() instanceof CpsScmFlowDefinition definition
                && definition.getScm() instanceof GitSCM git) {
            return Optional.ofNullable(git.getBuildData(run))
                    .map(built -> built.lastBuild)
                    .map(built -> new RevisionParameterAction(
                            built.getMarked().getSha1String(),
                            git.getRepositories().get(0).getURIs().get(0)));
        }
        return Optional.empty();
    }

    /** Leaves out the cells whose results this build takes over. One that the earlier build never came to is run. */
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
                    .filter(entry -> entry != before.get(place))
                    .orElse(null);
            slots.add(kept == null ? slot : new Schedule.Slot(slot.name(), slot.allowFailure(), slot.axes(), null));
            if (kept != null) {
                int ranIn = kept.ranIn == 0 ? earlier : kept.ranIn;
                CellSummary.add(run, new CellSummary.Entry(kept.id, kept.cell, kept.axes(), false, ranIn));
                log.getLogger().println("[gpu-ci] Not run again. In #" + ranIn + ", " + kept.cell);
                Cell.Outcome outcome = kept.cell.isAllowedToFail() ? Cell.Outcome.PASSED : kept.cell.outcome();
                if (outcome == Cell.Outcome.UNSTABLE) {
                    run.setResult(Result.UNSTABLE);
                } else if (outcome != Cell.Outcome.PASSED) {
                    failures.add(slot.name());
                }
            }
        }
        String failure = failures.isEmpty()
                ? ""
                : "Only " + name + " was run again, and these have yet to pass: " + String.join(", ", failures) + ".";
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
}
