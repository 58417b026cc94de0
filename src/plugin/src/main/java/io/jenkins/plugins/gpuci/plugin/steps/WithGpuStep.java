package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import java.io.IOException;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Leases cards of the current node. */
@Restricted(NoExternalUse.class)
public final class WithGpuStep extends LeaseStep {
    @DataBoundConstructor
    public WithGpuStep(@CheckForNull String label) {
        super(label);
    }

    @Override
    StepExecution start(StepContext context, Claim claim) throws IOException, InterruptedException {
        String node = context.get(Node.class).getNodeName();
        if (Fleet.get().report(node).isEmpty()) {
            throw new GpuCiException(DamagedFiles.refusal(DetectionConfiguration.get())
                    .orElse("Asked for " + claim.need()
                            + ", but this node has not been probed; see whether GPUs are switched off for it"));
        }
        RunningCell.beginWait(context, claim);
        return new WithGpuExecution(context, claim, node);
    }

    @Extension
    public static final class DescriptorImpl extends LeaseStepDescriptor {
        public DescriptorImpl() {
            super(
                    WithGpuStep::new,
                    "withGpu",
                    "Lease GPUs of the current node",
                    Run.class,
                    FlowNode.class,
                    TaskListener.class,
                    Node.class);
        }
    }
}
