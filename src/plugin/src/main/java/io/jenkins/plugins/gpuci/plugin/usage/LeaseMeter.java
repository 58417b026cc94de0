package io.jenkins.plugins.gpuci.plugin.usage;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.init.Terminator;
import hudson.model.Computer;
import hudson.model.PeriodicWork;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.card.sampling.LeaseTrace;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.lease.history.LastCharge;
import io.jenkins.plugins.gpuci.engine.lease.history.UsageMeter;
import io.jenkins.plugins.gpuci.plugin.fleet.FleetListener;
import io.jenkins.plugins.gpuci.plugin.lease.LeaseListener;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.usage.fleet.FleetHistory;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import jenkins.util.Timer;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Measures every lease, for its build and for the fleet's history. Agents and disks are reached in the background only. */
@Extension
@Restricted(NoExternalUse.class)
public final class LeaseMeter implements LeaseListener, FleetListener {
    private final UsageMeter meter = new UsageMeter();
    private final Samplers samplers = new Samplers(meter);

    private static LeaseMeter get() {
        return ExtensionList.lookupSingleton(LeaseMeter.class);
    }

    /** Takes up the leases that outlasted a restart, before their builds go on. Their earlier readings are gone. */
    @Initializer(after = InitMilestone.SYSTEM_CONFIG_LOADED, before = InitMilestone.JOB_LOADED, fatal = false)
    public static void resume() {
        UsageMeter meter = get().meter;
        long now = System.currentTimeMillis();
        LastCharge last = FleetHistory.get().lastCharge().orElseGet(() -> LastCharge.of(List.of(), now));
        Leases.view().leases().stream()
                .sorted(Comparator.comparingLong(lease -> last.unchargedSince(lease, now)))
                .forEach(lease -> {
                    open(meter, lease, last.unchargedSince(lease, now));
                    meter.watch(lease.id());
                });
    }

    @Terminator
    public static void suspend() {
        AgentThreads.stop();
        Leases.get().reportWaitsOfCells();
        get().chargeRunningLeases();
    }

    @Override
    public void onWaited(String owner, Need need, long millis) {
        long now = System.currentTimeMillis();
        FleetHistory.get().addWait(owner, need, now - millis, now);
    }

    @Override
    public void onBegun(Lease lease, Run<?, ?> run, Instant time) {
        BuildUsage.of(run).addCards(lease.node(), lease.cards());
        open(meter, lease, time.toEpochMilli());
        Timer.get().schedule(() -> watch(lease), LeaseTrace.WARM_UP.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void onEnded(Lease lease, Instant time, TaskListener log) {
        meter.stop(lease.id(), time.toEpochMilli()).ifPresent(closing -> {
            CompletableFuture<Void> lastReadings = meter.wasWatched(lease.id())
                    ? samplers.update(lease.node())
                    : CompletableFuture.completedFuture(null);
            CompletableFuture<UsageMeter.Closed> closed =
                    lastReadings.handleAsync((result, failure) -> closing.get(), Computer.threadPoolForRemoting);
            FleetHistory history = FleetHistory.get();
            closed.thenAcceptAsync(
                    account -> history.add(lease.owner(), account.charges()), Computer.threadPoolForRemoting);
            LeaseReports.get().deliver(lease, closed.thenApply(UsageMeter.Closed::activity), log);
        });
    }

    /** A sampler ends with its agent's connection, so one that comes back to its leases needs another. */
    @Override
    public void onAvailable(Machine machine) {
        if (!meter.cardsToSample(machine.name()).isEmpty()) {
            samplers.update(machine.name());
        }
    }

    @Override
    public void onUnavailable(String node) {}

    private static void open(UsageMeter meter, Lease lease, long since) {
        if (Leases.view().allocationOn(lease.node()).isPresent()) {
            meter.openForReadings(lease, since);
        } else {
            meter.open(lease, since);
        }
    }

    private void watch(Lease lease) {
        if (meter.watch(lease.id())) {
            samplers.update(lease.node());
        }
    }

    private void chargeRunningLeases() {
        FleetHistory history = FleetHistory.get();
        long now = System.currentTimeMillis();
        List<Lease> leases = Leases.view().leases();
        leases.forEach(lease -> history.add(lease.owner(), meter.charge(lease.id(), now)));
        history.save(leases, now);
    }

    /** Bounds what a crash or a lost agent takes with it, and shows long leases while they run. */
    @Extension
    public static final class PeriodicCharge extends PeriodicWork {
        @Override
        public long getRecurrencePeriod() {
            return MIN;
        }

        @Override
        protected void doRun() {
            LeaseMeter leases = get();
            leases.samplers.updateAll().join();
            leases.chargeRunningLeases();
        }
    }
}
