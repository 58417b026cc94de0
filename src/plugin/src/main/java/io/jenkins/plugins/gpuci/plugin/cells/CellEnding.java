package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.workflow.actions.WarningAction;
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
            FlowNode node = context.get(FlowNode.class);
            CellResult result = failure == null
                    ? CellResult.ofWarnings(node, cell.id())
                    : CellResult.of(failure, node, cell.loggedInPhase(run));
            Cell ended = cell.recordIn(run);
            ended.end(Cell.Outcome.ofResult(result.result().toString()), result.reason(), excused);
            if (ended.outcome() != Cell.Outcome.PASSED) {
                context.get(TaskListener.class).getLogger().println("[gpu-ci] " + ended);
                // The stage shows this even where the exception goes no further.
                Result shown = ended.outcome() == Cell.Outcome.NOT_STARTED ? Result.NOT_BUILT : result.result();
                node.addOrReplaceAction(new WarningAction(shown).withMessage(ended.toString()));
            }
        } catch (IOException | InterruptedException | RuntimeException unrecorded) {
            // Anything thrown from here would leave the build waiting for ever.
            LOGGER.log(Level.WARNING, "Cannot record how a cell ended in " + context, unrecorded);
        }
    }
}
