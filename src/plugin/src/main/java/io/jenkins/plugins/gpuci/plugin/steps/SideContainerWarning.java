package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.EnvVars;
import hudson.Util;
import hudson.model.Node;
import io.jenkins.plugins.gpuci.plugin.door.RunCommandStep;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.csanchez.jenkins.plugins.kubernetes.KubernetesSlave;
import org.csanchez.jenkins.plugins.kubernetes.PodTemplate;
import org.jenkinsci.plugins.variant.OptionalExtension;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.durable_task.DurableTaskStep;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Says when a lease's commands go to a container of the pod that was not given its cards. It refuses nothing, since a
 * compiler may well run there, and since some runtimes show every card to every container.
 */
@OptionalExtension(requirePlugins = "kubernetes")
@Restricted(NoExternalUse.class)
public final class SideContainerWarning implements StepListener {
    private static final Logger LOGGER = Logger.getLogger(SideContainerWarning.class.getName());

    private final Map<Claim, Set<String>> warnedOf = Collections.synchronizedMap(new WeakHashMap<>());

    @Override
    public void notifyOfNewStep(@NonNull Step step, @NonNull StepContext context) {
        try {
            Claim claim = context.get(Claim.class);
            if (claim != null && (step instanceof DurableTaskStep || step instanceof RunCommandStep)) {
                warnIfBesideItsCards(claim, context);
            }
        } catch (IOException | InterruptedException e) {
            LOGGER.log(Level.FINE, "The step itself will fail on this", e);
        }
    }

    private void warnIfBesideItsCards(Claim claim, StepContext context) throws IOException, InterruptedException {
        Node node = context.get(Node.class);
        String container = node == null ? null : context.get(EnvVars.class).get("POD_CONTAINER");
        if (container != null
                && !container.equals(agentContainer(node))
                && Leases.view()
                        .lease(claim.id())
                        .filter(lease -> lease.node().equals(node.getNodeName()))
                        .isPresent()
                && warnedOf.computeIfAbsent(claim, first -> ConcurrentHashMap.newKeySet())
                        .add(container)) {
            context.get(FlowExecution.class)
                    .getOwner()
                    .getListener()
                    .getLogger()
                    .println("[gpu-ci] WARNING: this runs in the container '" + container
                            + "', but the leased cards belong to the agent's container, '" + agentContainer(node)
                            + "'. Run what needs a card outside container('" + container
                            + "'), or make that the pod's agentContainer and give it the cards.");
        }
    }

    private static String agentContainer(Node node) {
        PodTemplate template = node instanceof KubernetesSlave pod ? pod.getTemplateOrNull() : null;
        return Objects.requireNonNullElse(
                template == null ? null : Util.fixEmpty(template.getAgentContainer()), "jnlp");
    }
}
