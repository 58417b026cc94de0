package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.model.FreeStyleProject;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import hudson.model.Slave;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps a build in the queue until a node has cards for it. It goes first, so that its veto spares the other dispatchers. */
@Extension(ordinal = 1000)
@Restricted(NoExternalUse.class)
public final class CardDispatcher extends QueueTaskDispatcher {

    /**
     * A blocked item costs the queue one question a pass, where a buildable one costs a question for each node. But
     * only buildable items make clouds and on-demand agents start.
     */
    @Override
    public CauseOfBlockage canRun(Queue.Item item) {
        if (item.task instanceof FreeStyleProject job) {
            FreestyleRequests.get().refresh(item, job);
        }
        return QueuedRequests.leaseIdOf(item)
                .filter(id -> !hasOffer(id, item))
                .flatMap(id -> againstStartingAgent(id, item))
                .orElse(null);
    }

    private static Optional<Veto> againstStartingAgent(String id, Queue.Item item) {
        if (!mayStartAgents(item.getAssignedLabel())) {
            return Optional.of(new Veto(item));
        }
        return Leases.view()
                .limitOnStartingAgent(
                        id,
                        request -> request.placement() instanceof AllowedNodes allowed
                                && allowed.current()
                                        .filter(label -> !label.getClouds().isEmpty())
                                        .isPresent())
                .map(limit -> new Veto(item, Optional.of(limit)));
    }

    @Override
    public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
        return QueuedRequests.leaseIdOf(item)
                .filter(id -> !Leases.get().confirm(id, node.getNodeName()))
                .map(id -> new Veto(item))
                .orElse(null);
    }

    /** Passes over the nodes that refuse the item themselves, by permission or by a node property. */
    private static boolean hasOffer(String id, Queue.Item item) {
        Leases leases = Leases.get();
        while (true) {
            Node node = leases.offerTo(id).map(Fleet::node).orElse(null);
            boolean refuses =
                    node != null && item instanceof Queue.BuildableItem buildable && node.canTake(buildable) != null;
            if (!refuses || !leases.decline(id, node.getNodeName())) {
                return node != null;
            }
        }
    }

    static boolean mayStartAgents(@CheckForNull Label label) {
        if (label == null || !label.getClouds().isEmpty()) {
            return true;
        }
        for (Node node : label.getNodes()) {
            if (node instanceof Slave agent
                    && !(agent.getRetentionStrategy() instanceof RetentionStrategy.Always)
                    && Leases.view().allocationOn(agent.getNodeName()).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    @Extension
    public static final class Tick extends PeriodicWork {
        @Override
        public long getRecurrencePeriod() {
            return TimeUnit.SECONDS.toMillis(5);
        }

        @Override
        protected void doRun() {
            Leases.get().tick();
        }
    }
}
