package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.Extension;
import hudson.model.AsyncPeriodicWork;
import hudson.model.Computer;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.ItemListener;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.io.IOException;
import java.util.Optional;
import java.util.logging.Level;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Ends the leases whose blocks never got to: those that a crash took, or that {@link BuildEvents} never heard of. */
@Extension
@Restricted(NoExternalUse.class)
public final class LeaseSweeper extends AsyncPeriodicWork {
    public LeaseSweeper() {
        super("GPU lease sweep");
    }

    @Override
    public long getRecurrencePeriod() {
        return MIN;
    }

    @Override
    protected Level getNormalLoggingLevel() {
        return Level.FINE;
    }

    @Override
    protected void execute(TaskListener listener) {
        sweep();
    }

    /** Loads builds, so it waits until Jenkins has loaded their jobs. */
    @Extension
    public static final class AtStartUp extends ItemListener {
        @Override
        public void onLoaded() {
            Computer.threadPoolForRemoting.execute(LeaseSweeper::sweep);
        }
    }

    private static void sweep() {
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2)) {
            Leases.view().leases().stream()
                    .filter(lease -> !isLive(lease))
                    // Its job may have moved while it was looked for.
                    .filter(lease -> Leases.view().lease(lease.id()).equals(Optional.of(lease)))
                    .forEach(lease -> Leases.get().end(lease.id(), false, TaskListener.NULL));
        }
    }

    private static boolean isLive(Lease lease) {
        Optional<String> block = LeaseIds.flowNodeOf(lease.id());
        if (block.isEmpty()) {
            return QueuedRequests.runs(
                    lease.node(), id -> LeaseIds.ofQueueItem(id).equals(lease.id()));
        }
        Run<?, ?> run = Run.fromExternalizableId(lease.owner());
        if (!(run instanceof FlowExecutionOwner.Executable pipeline) || !run.isBuilding()) {
            return false;
        }
        try {
            FlowExecutionOwner owner = pipeline.asFlowExecutionOwner();
            FlowNode start = owner == null ? null : owner.get().getNode(block.get());
            return start != null && start.isActive();
        } catch (IOException e) {
            // A build that cannot be loaded fails, and its leases end with it.
            return true;
        }
    }
}
