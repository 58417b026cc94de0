package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.io.IOException;
import java.util.Map;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Runs a block as a cell, and says at once how it ended. */
@Restricted(NoExternalUse.class)
public final class InCellStep extends Step {
    public final String name;
    public final boolean allowFailure;
    public final Map<String, String> axes;

    @DataBoundConstructor
    public InCellStep(String name, boolean allowFailure, Map<String, String> axes) {
        this.axes = axes;
        this.name = name;

        this.allowFailure = allowFailure;
    }

    @Override
    public StepExecution start(StepContext context) throws IOException, InterruptedException {
        Run<?, ?> run = context.get(Run.class);
        RunningCell outer = context.get(RunningCell.class);
        // A cell lists the tests of those inside it.
        CellSecrets secrets = outer == null ? new CellSecrets() : outer.secrets();
        RunningCell cell = new RunningCell(context.get(FlowNode.class).getId(), name, secrets);
        CellListener.tell(run, cell.addTo(run, axes, outer != null));
        return new Execution(context, cell, allowFailure);
    }

    private static final class Execution extends StepExecution {
        private static final long serialVersionUID = 1L;

        private final RunningCell cell;
        private final boolean allowFailure;

        Execution(StepContext context, RunningCell cell, boolean allowFailure) {
            super(context);
            this.cell = cell;
            this.allowFailure = allowFailure;
        }

        @Override
        public boolean start() throws IOException, InterruptedException {
            EnvironmentExpander variables = EnvironmentExpander.merge(
                    getContext().get(EnvironmentExpander.class),
                    EnvironmentExpander.constant(Map.of("GPU_CI_CELL", cell.name())));
            getContext()
                    .newBodyInvoker()
                    .withContexts(cell, variables)
                    .withCallback(new CellEnding(cell, allowFailure))
                    .start();
            return false;
        }
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super("inCell", "Run a block as one cell of the build", Run.class, FlowNode.class, TaskListener.class);
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return arguments.get("name") instanceof String name ? name : null;
        }
    }
}
