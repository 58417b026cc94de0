package io.jenkins.plugins.gpuci.plugin.library;

import hudson.AbortException;
import hudson.Extension;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.cell.options.Options;
import io.jenkins.plugins.gpuci.engine.cell.placement.Agent;
import io.jenkins.plugins.gpuci.engine.cell.placement.Placement;
import io.jenkins.plugins.gpuci.engine.cell.placement.PlacementOptions;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.io.IOException;
import org.jenkinsci.plugins.workflow.steps.MissingContextVariableException;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.StepExecutions;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Returns the agents that will do for a build, the cards that will do for its tests, and what to compile for. */
@Restricted(NoExternalUse.class)
public final class GpuPlacementStep extends Step {
    public final Object options;

    /** @param options all the named ones, which the engine reads as it does for the local runner */
    @DataBoundConstructor
    public GpuPlacementStep(Object options) {
        this.options = options;
    }

    @Override
    public StepExecution start(StepContext context) throws Exception {
        try {
            Object answer =
                    Fields.asData(place(Options.bind(PlacementOptions.STEP, PlacementOptions.class, options), context));
            return StepExecutions.synchronous(context, ignored -> answer);
        } catch (GpuCiException refusal) {
            throw new AbortException(refusal.getMessage());
        }
    }

    private Placement place(PlacementOptions query, StepContext context)
            throws IOException, InterruptedException, MissingContextVariableException {
        if (!query.here() && !query.ahead()) {
            return anywhere(query, context);
        }
        Placement placement = query.here()
                ? query.demand().on(currentAgent(context))
                : query.demand().aheadOf(KnownAgents.all(), KnownAgents::cloudOffers);
        if (placement.obstacle() != null && !query.returnObstacle()) {
            throw new GpuCiException(placement.obstacle());
        }
        if (placement.obstacle() != null && query.here()) {
            FutileTemplates.note(context.get(Run.class), query.demand(), context.get(Node.class), placement.obstacle());
        }
        return placement;
    }

    private static Placement anywhere(PlacementOptions query, StepContext context)
            throws IOException, InterruptedException {
        Placement placement = query.demand().among(KnownAgents.all(), KnownAgents::cloudOffers);
        if (placement.obstacle() != null && !query.returnObstacle()) {
            context.get(TaskListener.class)
                    .getLogger()
                    .println(placement.obstacle() + " Such a build waits until one connects.");
        }
        return query.returnObstacle()
                ? placement
                : FutileTemplates.avoid(context.get(Run.class), query.demand(), placement);
    }

    private Agent currentAgent(StepContext context)
            throws IOException, InterruptedException, MissingContextVariableException {
        Node node = context.get(Node.class);
        if (node == null) {
            throw new MissingContextVariableException(Node.class, getDescriptor());
        }
        return KnownAgents.of(node);
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super(
                    PlacementOptions.STEP,
                    "Find the agents, cards and architectures for a GPU build",
                    TaskListener.class);
        }
    }
}
