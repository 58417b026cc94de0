package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import hudson.model.Slave;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Request;
import io.jenkins.plugins.gpuci.engine.lease.Scheduler;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Keeps a build in the queue until a node has cards for it. It goes first, so that its veto spares the other dispatchers. */
@Extension(ordinal = 1000)
public final class CardDispatcher extends QueueTaskDispatcher {

    /**
     * A blocked item costs the queue one question a pass, where a buildable one costs a question for each node. But
     * only buildable items make clouds and on-demand agents start.
     */
    @Override
    public CauseOfBlockage canRun(Queue.Item item) {
        QueuedRequests queued = QueuedRequests.get();
        if (!queued.isResolved(item)) {
            return new Because(() -> "Waiting for its build to resume");
        }
        try {
            queued.admitFreestyle(item);
        } catch (GpuCiException e) {
            // The build fails with this message as it starts, where people will see it.
            return null;
        }
        Request request = queued.of(item);
        if (request == null || hasOffer(request, item)) {
            return null;
        }
        return mayStartAgents(item.getAssignedLabel()) ? null : waiting(request);
    }

    @Override
    public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
        Request request = QueuedRequests.get().of(item);
        return request == null || Leases.get().scheduler().confirm(request.id(), node.getNodeName())
                ? null
                : waiting(request);
    }

    /** Passes over the nodes that refuse the item themselves, by permission or by a node property. */
    private static boolean hasOffer(Request request, Queue.Item item) {
        Scheduler scheduler = Leases.get().scheduler();
        while (true) {
            Node node = scheduler.offerTo(request.id()).map(Fleet::node).orElse(null);
            boolean refuses =
                    node != null && item instanceof Queue.BuildableItem buildable && node.canTake(buildable) != null;
            if (!refuses || !scheduler.decline(request.id(), node.getNodeName())) {
                return node != null;
            }
        }
    }

    private static boolean mayStartAgents(@CheckForNull Label label) {
        if (label == null || !label.getClouds().isEmpty()) {
            return true;
        }
        for (Node node : label.getNodes()) {
            if (node instanceof Slave agent && !(agent.getRetentionStrategy() instanceof RetentionStrategy.Always)) {
                return true;
            }
        }
        return false;
    }

    private static CauseOfBlockage waiting(Request request) {
        return new Because(() -> Leases.get().scheduler().explain(request));
    }

    /** Worked out only when somebody reads it. */
    private static final class Because extends CauseOfBlockage {
        private final Supplier<String> text;

        Because(Supplier<String> text) {
            this.text = text;
        }

        @Override
        public String getShortDescription() {
            return text.get();
        }
    }

    @Extension
    public static final class Tick extends PeriodicWork {
        @Override
        public long getRecurrencePeriod() {
            return TimeUnit.SECONDS.toMillis(5);
        }

        @Override
        protected void doRun() {
            Queue.withLock(Leases.get().scheduler()::tick);
        }
    }
}
