package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.AsyncPeriodicWork;
import hudson.model.Computer;
import hudson.model.FreeStyleBuild;
import hudson.model.Item;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.ItemListener;
import hudson.model.listeners.RunListener;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.logging.Level;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.graph.FlowNode;

/** Ends the leases whose blocks never got to: those of builds that were killed, deleted or lost in a crash. */
@Extension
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

    @Extension
    public static final class AtEndOfBuild extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, @NonNull TaskListener listener) {
            Leases leases = Leases.get();
            String freestyle = LeaseIds.ofQueueItem(run.getQueueId());
            if (run instanceof FreeStyleBuild
                    && leases.scheduler().lease(freestyle).isPresent()) {
                if (run.getResult() == Result.FAILURE) {
                    leases.endAndProbe(freestyle);
                } else {
                    leases.end(freestyle);
                }
            }
            onDeleted(run);
        }

        @Override
        public void onDeleted(Run<?, ?> run) {
            endAllOf(run.getExternalizableId()::equals);
        }
    }

    @Extension
    public static final class AtDeletionOfJob extends ItemListener {
        @Override
        public void onDeleted(Item item) {
            endAllOf(owner -> owner.startsWith(item.getFullName() + "#"));
        }
    }

    private static void endAllOf(Predicate<String> owner) {
        Leases leases = Leases.get();
        // Waits first, or ending a lease could grant its cards to another branch of the same build.
        leases.scheduler().requests().stream()
                .filter(request -> owner.test(request.owner()))
                .forEach(request -> leases.end(request.id()));
        leases.scheduler().leases().stream()
                .filter(lease -> owner.test(lease.owner()))
                .forEach(lease -> leases.end(lease.id()));
    }

    private static void sweep() {
        Leases leases = Leases.get();
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2)) {
            leases.scheduler().leases().stream()
                    .filter(lease -> !isLive(lease))
                    .forEach(lease -> leases.end(lease.id()));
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
