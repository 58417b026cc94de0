package io.jenkins.plugins.gpuci.plugin.door;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.door.ExplainBuild;
import io.jenkins.plugins.gpuci.engine.cell.door.Operations;
import io.jenkins.plugins.gpuci.engine.cell.evidence.StateEvidence;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.pipeline.Schedule;
import io.jenkins.plugins.gpuci.plugin.cells.CellSecrets;
import io.jenkins.plugins.gpuci.plugin.cells.Rerun;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.io.IOException;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.StepExecutions;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Carries any of the engine's {@link Operations} to where it must run, and returns its answer as plain data. */
@Restricted(NoExternalUse.class)
public final class EngineStep extends Step {
    public final Map<?, ?> order;

    /** @param order as {@link Operations#bind} takes it, and the {@code phase} that it begins, if any */
    @DataBoundConstructor
    public EngineStep(Map<?, ?> order) {
        this.order = order;
    }

    @Override
    public StepExecution start(StepContext context) throws IOException, InterruptedException {
        try {
            BuildReason reason = BuildReason.of(context.get(Run.class));
            Operation operation = Operations.bind(order);
            RunningCell.mark(context, (String) order.get("phase"));
            if (operation instanceof Operation.Anywhere quick) {
                Object answer = quick.perform();
                if (answer instanceof StateEvidence.Statement statement) {
                    record(context, statement);
                } else if (operation instanceof ExplainBuild explanation) {
                    reason.setReason(explanation.reason());
                } else if (answer instanceof Schedule schedule) {
                    answer = narrowed(context, schedule);
                }
                Object data = Fields.asData(answer);
                return StepExecutions.synchronous(context, ignored -> data);
            }
            return new AgentWork(context, order);
        } catch (GpuCiException refusal) {
            throw new AbortException(refusal.getMessage());
        }
    }

    /** A cell inside another is run with it. */
    private static Schedule narrowed(StepContext context, Schedule schedule) throws IOException, InterruptedException {
        Run<?, ?> run = context.get(Run.class);
        Rerun rerun = run.getAction(Rerun.class);
        return rerun == null || context.get(RunningCell.class) != null
                ? schedule
                : rerun.narrow(schedule, run, context.get(TaskListener.class));
    }

    private static void record(StepContext context, StateEvidence.Statement statement)
            throws IOException, InterruptedException {
        context.get(TaskListener.class).getLogger().println("[gpu-ci] " + statement.line());
        Run<?, ?> run = context.get(Run.class);
        RunningCell cell = context.get(RunningCell.class);
        if (cell == null) {
            BuildUsage.of(run).addEvidence(statement.line());
        } else {
            CellSecrets secrets = cell.secrets();
            cell.entryIn(run).cell.addEvidence(secrets.mask(statement.name()), secrets.mask(statement.evidence()));
        }
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super(Operations.STEP, "Ask the gpu-ci engine");
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return arguments.get("order") instanceof Map<?, ?> order ? String.valueOf(order.get("operation")) : null;
        }
    }
}
