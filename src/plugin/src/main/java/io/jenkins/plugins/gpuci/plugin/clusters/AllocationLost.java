package io.jenkins.plugins.gpuci.plugin.clusters;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import org.jenkinsci.Symbol;
import org.jenkinsci.plugins.workflow.flow.ErrorCondition;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Lets {@code retry} repeat only a block whose cluster took its agent away. */
@Restricted(NoExternalUse.class)
public final class AllocationLost extends ErrorCondition {
    private static final long serialVersionUID = 1L;

    @DataBoundConstructor
    public AllocationLost() {}

    @Override
    public boolean test(@NonNull Throwable failure, @CheckForNull StepContext context) {
        return failure instanceof FlowInterruptedException stop
                && stop.getCauses().stream().anyMatch(AllocationEnded.class::isInstance);
    }

    @Extension
    @Symbol("gpuAllocation")
    public static final class DescriptorImpl extends ErrorConditionDescriptor {
        @NonNull
        @Override
        public String getDisplayName() {
            return "A cluster ended the agent's job";
        }
    }
}
