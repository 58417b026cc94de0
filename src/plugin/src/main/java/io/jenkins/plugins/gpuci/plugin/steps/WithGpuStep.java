package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Request;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.NodeReport;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.stapler.DataBoundConstructor;

/** Leases cards of the current node. */
public final class WithGpuStep extends LeaseStep {
    @DataBoundConstructor
    public WithGpuStep() {}

    @Override
    StepExecution start(StepContext context, Claim claim) throws IOException, InterruptedException {
        String node = context.get(Node.class).getNodeName();
        requirePossible(node, claim.request(new Request.OnNode(node)));
        return new WithGpuExecution(context, claim, node);
    }

    private static void requirePossible(String node, Request request) throws GpuCiException {
        NodeReport report = Fleet.get()
                .report(node)
                .orElseThrow(() -> new GpuCiException("Asked for " + request.need()
                        + ", but this node has not been probed; see whether GPUs are disabled in its configuration"));
        try {
            Leases.get().scheduler().requirePossible(request);
        } catch (GpuCiException e) {
            List<String> problems = report.inService().problems();
            throw problems.isEmpty()
                    ? e
                    : new GpuCiException(e.getMessage() + ". The probe says: " + problems.get(0), e);
        }
    }

    @Extension
    public static final class DescriptorImpl extends LeaseStepDescriptor {
        @Override
        public String getFunctionName() {
            return "withGpu";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Lease GPUs of the current node";
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(Run.class, FlowNode.class, TaskListener.class, Node.class);
        }
    }
}
