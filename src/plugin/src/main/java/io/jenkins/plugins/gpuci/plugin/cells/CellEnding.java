package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import java.io.IOException;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.workflow.actions.WarningAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Records and logs how a cell ended. The block's value or exception goes on unchanged. */
final class CellEnding extends BodyExecutionCallback {
    private static final long serialVersionUID = 1L;
    private static final Logger LOGGER = Logger.getLogger(CellEnding.class.getName());

    private final RunningCell cell;

    CellEnding(RunningCell cell) {
        this.cell = cell;
    }

    @Override
    public void onSuccess(StepContext context, Object result) {
        record(context, Optional.empty());
        context.onSuccess(result);
    }

    @Override
    public void onFailure(StepContext context, Throwable failure) {
        record(context, Optional.of(failure));
        context.onFailure(failure);
    }

    private void record(StepContext context, Optional<Throwable> failure) {
        try {
            Run<?, ?> run = context.get(Run.class);
            FlowNode node = context.get(FlowNode.class);
            CellResult result = failure.isPresent()
                    ? CellResult.of(failure.get(), node, cell.loggedInPhase(run))
                    : CellResult.ofWarnings(node, cell.id());
            Cell ended = cell.recordIn(run);
            ended.end(Cell.Outcome.ofResult(result.result().toString()), result.reason());
            if (ended.outcome() != Cell.Outcome.PASSED) {
                context.get(TaskListener.class).getLogger().println("[gpu-ci] " + ended);
                // The stage shows this even where runCells drops the exception.
                Result shown = ended.outcome() == Cell.Outcome.NOT_STARTED ? Result.NOT_BUILT : result.result();
                node.addOrReplaceAction(new WarningAction(shown).withMessage(ended.toString()));
            }
            run.save();
        } catch (IOException | InterruptedException | RuntimeException unrecorded) {
            // Anything thrown from here would leave the build waiting for ever.
            LOGGER.log(Level.WARNING, "Cannot record how a cell ended in " + context, unrecorded);
        }
    }
}
