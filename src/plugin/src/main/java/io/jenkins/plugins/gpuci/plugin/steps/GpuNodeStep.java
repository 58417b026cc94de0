package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import java.util.Set;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStep;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/**
 * Waits in the queue for a node with free cards. It is Jenkins's own {@code node} step, started on a context that adds
 * the lease, so workspaces, restarts and lost agents are handled as people know them.
 */
@Restricted(NoExternalUse.class)
public final class GpuNodeStep extends LeaseStep {
    @DataBoundConstructor
    public GpuNodeStep(@CheckForNull String label) {
        super(label);
    }

    @Override
    StepExecution start(StepContext context, Claim claim) throws Exception {
        RunningCell.beginWait(context, claim);
        return new ExecutorStep(claim.need().nodeLabel()).start(new LeasingContext(context, claim));
    }

    @Extension
    public static final class DescriptorImpl extends LeaseStepDescriptor {
        public DescriptorImpl() {
            super(
                    GpuNodeStep::new,
                    "gpuNode",
                    "Allocate a node with free GPUs",
                    Run.class,
                    FlowNode.class,
                    FlowExecution.class,
                    TaskListener.class);
        }

        @Override
        public Set<? extends Class<?>> getProvidedContext() {
            return ExtensionList.lookupSingleton(ExecutorStep.DescriptorImpl.class)
                    .getProvidedContext();
        }
    }
}
