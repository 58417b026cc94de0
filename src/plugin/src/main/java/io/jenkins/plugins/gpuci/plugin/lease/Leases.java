package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Scheduler;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.FleetListener;
import io.jenkins.plugins.gpuci.plugin.fleet.Prober;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jenkins.model.Jenkins;

/** The controller's one scheduler, and what must happen in Jenkins when a lease begins and ends. */
@Extension
public final class Leases implements FleetListener {
    /** How long a failed build's cards wait for the probe before they go to the next build regardless. */
    private static final long HEALTH_CHECK_SECONDS = 5;

    private final Scheduler scheduler = new Scheduler(Leases::idleExecutors);
    private final LeaseFile file = new LeaseFile(scheduler);

    public static Leases get() {
        return ExtensionList.lookupSingleton(Leases.class);
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    @Override
    public void onAvailable(Machine machine) {
        scheduler.put(machine);
    }

    @Override
    public void onUnavailable(String node) {
        scheduler.remove(node);
    }

    /** To be called before a build uses its cards. */
    public void begin(Lease lease, Run<?, ?> run, TaskListener listener) {
        file.save();
        BuildUsage.of(run).addCards(lease.node(), lease.cards());
        listener.getLogger().println("Leased " + LeaseEnvironment.describe(lease.cards()));
    }

    /** Ends a lease or a wait. It may be called again, and under the queue's lock. */
    public void end(String id) {
        if (scheduler.release(id).isPresent()) {
            file.saveSoon();
        }
        maintainQueue();
    }

    /** The same after a failure, which the card may have caused. */
    public void endAndProbe(String id) {
        Computer computer =
                scheduler.lease(id).map(lease -> computer(lease.node())).orElse(null);
        if (computer == null) {
            end(id);
            return;
        }
        CompletableFuture<Void> checked = new CompletableFuture<>();
        scheduler.releaseAfter(id, checked);
        file.saveSoon();
        Prober.get()
                .probe(computer)
                .completeOnTimeout(null, HEALTH_CHECK_SECONDS, TimeUnit.SECONDS)
                .thenRun(() -> checked.complete(null))
                .thenRun(Leases::maintainQueue);
    }

    @Terminator
    public static void saveAtShutdown() {
        get().file.saveIfScheduled();
    }

    private static void maintainQueue() {
        Optional.ofNullable(Jenkins.getInstanceOrNull()).map(Jenkins::getQueue).ifPresent(Queue::scheduleMaintenance);
    }

    @CheckForNull
    static Computer computer(String name) {
        Node node = Fleet.node(name);
        return node == null ? null : node.toComputer();
    }

    private static int idleExecutors(String node) {
        Computer computer = computer(node);
        if (computer == null || computer.isOffline() || !computer.isAcceptingTasks()) {
            return 0;
        }
        return (int)
                computer.getExecutors().stream().filter(Executor::isParking).count();
    }
}
