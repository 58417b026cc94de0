package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.util.Map;
import java.util.Set;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStep;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** A cell's {@code node} step, which takes its turn, and counts against limits with the cards that the cell will lease. */
@Restricted(NoExternalUse.class)
public final class CellAgentStep extends Step {
    public final String agents;
    public final String cards;
    public final int count;
    private boolean awaitCards;

    @DataBoundConstructor
    public CellAgentStep(String agents, String cards, int count) {
        this.agents = agents;
        this.cards = cards;
        this.count = count;
    }

    public boolean isAwaitCards() {
        return awaitCards;
    }

    /** Waits, with no executor, for an agent whose cards are free. They stay free until the block asks for them. */
    @DataBoundSetter
    public void setAwaitCards(boolean awaitCards) {
        this.awaitCards = awaitCards;
    }

    @Override
    public StepExecution start(StepContext context) throws Exception {
        try {
            Claim claim = awaitCards && count > 0
                    ? Claim.leasingLater(context, cards, count)
                    : Claim.ofCell(context, cards, count);
            RunningCell.beginTry(context);
            RunningCell.beginWait(context, claim);
            return new ExecutorStep(agents).start(new LeasingContext(context, claim));
        } catch (GpuCiException e) {
            throw new AbortException(e.getMessage());
        }
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super(
                    Claim.CELL_STEP,
                    "Allocate a node for a cell",
                    Run.class,
                    FlowNode.class,
                    FlowExecution.class,
                    TaskListener.class);
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return arguments.get("agents") instanceof String agents ? agents : null;
        }

        @Override
        public Set<? extends Class<?>> getProvidedContext() {
            return ExtensionList.lookupSingleton(ExecutorStep.DescriptorImpl.class)
                    .getProvidedContext();
        }
    }
}
