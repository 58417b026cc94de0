package io.jenkins.plugins.gpuci.plugin.steps;

import hudson.Extension;
import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.pipeline.NamedStepDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.StepExecutions;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Returns the current node's cards, or the lease's inside one. */
@Restricted(NoExternalUse.class)
public final class GpuInfoStep extends Step {
    @DataBoundConstructor
    public GpuInfoStep() {}

    @Override
    public StepExecution start(StepContext context) {
        return StepExecutions.synchronous(context, GpuInfoStep::describeCards);
    }

    private static List<Map<String, Object>> describeCards(StepContext context)
            throws IOException, InterruptedException {
        String node = context.get(Node.class).getNodeName();
        Optional<Lease> lease = Optional.ofNullable(context.get(Claim.class))
                .flatMap(claim -> Leases.view().lease(claim.id()))
                .filter(held -> held.node().equals(node));
        return Fleet.get().report(node).stream()
                .flatMap(report -> report.inService().cards().stream())
                .filter(card -> lease.isEmpty() || lease.get().holds(card))
                .map(CardLabels::toMap)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    @Extension
    public static final class DescriptorImpl extends NamedStepDescriptor {
        public DescriptorImpl() {
            super("gpuInfo", "Describe the GPUs of the current node or lease", Node.class);
        }
    }
}
