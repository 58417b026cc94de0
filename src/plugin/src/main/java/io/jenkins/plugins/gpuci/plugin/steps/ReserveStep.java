package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import java.util.Set;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStep;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/**
 * Waits as {@code gpuNode} does, but leaves the lease to the first {@code withGpu} in its block. So the library can wait
 * for any agent's cards with no executor, and still give them back before it is done with the workspace.
 */
@Restricted(NoExternalUse.class)
public final class ReserveStep extends LeaseStep {
    @DataBoundConstructor
    public ReserveStep(@CheckForNull String label) {
        super(label);
    }

    @Override
    StepExecution start(StepContext context, Claim claim) throws Exception {
        return new ExecutorStep(claim.need().nodeLabel()).start(new LeasingContext(context, claim, true));
    }

    @Extension
    public static final class DescriptorImpl extends LeaseStepDescriptor {
        @Override
        LeaseStep newStep(@CheckForNull String label) {
            return new ReserveStep(label);
        }

        @Override
        public String getFunctionName() {
            return "gpuCiReserve";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Allocate a node, and reserve GPUs for its tests";
        }

        @Override
        public boolean isAdvanced() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return gpuNode().getRequiredContext();
        }

        @Override
        public Set<? extends Class<?>> getProvidedContext() {
            return gpuNode().getProvidedContext();
        }

        private static StepDescriptor gpuNode() {
            return ExtensionList.lookupSingleton(GpuNodeStep.DescriptorImpl.class);
        }
    }
}
