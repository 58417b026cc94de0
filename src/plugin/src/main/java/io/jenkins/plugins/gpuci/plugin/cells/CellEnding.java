package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import io.jenkins.plugins.gpuci.engine.cell.Finding;
import java.io.IOException;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.workflow.actions.WarningAction;
import org.jenkinsci.plugins.workflow.actions.WorkspaceAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Records and logs how a cell ended. The block's value or exception goes on, unless the cell may fail. */
final class CellEnding extends BodyExecutionCallback {
    private static final long serialVersionUID = 1L;
    private static final Logger LOGGER = Logger.getLogger(CellEnding.class.getName());

    private final RunningCell cell;
    private final boolean allowFailure;

    CellEnding(RunningCell cell, boolean allowFailure) {
        this.cell = cell;
        this.allowFailure = allowFailure;
    }

    @Override
    public void onSuccess(StepContext context, Object result) {
        record(context, null, allowFailure);
        context.onSuccess(result);
    }

    /** What stops the build, or a block around the cell, is no failure of the cell's. Its own time limit is. */
    @Override
    public void onFailure(StepContext context, Throwable failure) {
        boolean excused =
                allowFailure && !(failure instanceof FlowInterruptedException stop && stop.isActualInterruption());
        record(context, failure, excused);
        if (excused) {
            context.onSuccess(null);
        } else {
            context.onFailure(failure);
        }
    }

    private void record(StepContext context, @CheckForNull Throwable failure, boolean excused) {
        try {
            Run<?, ?> run = context.get(Run.class);
            FlowNode end = context.get(FlowNode.class);
            CellSummary.Entry entry = cell.entryIn(run);
            CellGraph steps = CellGraph.of(run, entry);
            CellResult result;
            if (failure == null) {
                result = CellResult.ofWarnings(steps.countingUpTo(end, run), () -> CellLog.of(run, steps));
            } else if (failure instanceof FlowInterruptedException stop) {
                result = CellResult.of(stop, cell.unserved());
            } else {
                result = CellResult.of(
                        failure, end.getExecution(), CellLog.of(run, steps), entry.cell.logAtPhaseStart());
            }
            List<String> workspaces = steps.workspacesUpTo(end).stream()
                    .map(WorkspaceAction::getPath)
                    .toList();
            entry.setLastStep(end.getId());
            entry.setFirstError(result.firstError());
            if (result.result() != Result.SUCCESS) {
                entry.setFailedTests(CellTests.of(run, entry).firstFailedNames(cell.secrets()));
            }
            entry.cell.end(
                    Cell.Outcome.ofResult(result.result().toString()),
                    Finding.relativeTo(workspaces, cell.secrets().mask(result.reason())),
                    excused);
            if (entry.cell.outcome() != Cell.Outcome.PASSED) {
                context.get(TaskListener.class).getLogger().println("[gpu-ci] " + entry.cell);
                colour(steps.blocks(), entry.cell, result.result());
            }
            TestBadges.add(run, entry, steps);
            CellListener.tell(run, entry);
        } catch (IOException | InterruptedException | RuntimeException unrecorded) {
            // Anything thrown from here would leave the build waiting for ever.
            LOGGER.log(Level.WARNING, "Cannot record how a cell ended in " + context, unrecorded);
        }
    }

    /** Views colour a block by its start, where an exception marks only its end, or goes no further. */
    private static void colour(List<FlowNode> blocks, Cell ended, Result result) {
        Result shown = ended.outcome() == Cell.Outcome.NOT_STARTED ? Result.NOT_BUILT : result;
        blocks.forEach(block -> block.addOrReplaceAction(new WarningAction(shown).withMessage(ended.toString())));
    }
}
