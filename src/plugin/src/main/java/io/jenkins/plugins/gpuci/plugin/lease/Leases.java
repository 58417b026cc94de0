package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.AbortException;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.lease.Allocation;
import io.jenkins.plugins.gpuci.engine.lease.Allocator;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.LeaseState;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.NodeAccess;
import io.jenkins.plugins.gpuci.engine.lease.NodeMemory;
import io.jenkins.plugins.gpuci.engine.lease.Scheduler;
import io.jenkins.plugins.gpuci.engine.lease.SchedulerView;
import io.jenkins.plugins.gpuci.engine.lease.SharingRules;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import io.jenkins.plugins.gpuci.plugin.fleet.DelayedSave;
import io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration;
import io.jenkins.plugins.gpuci.plugin.fleet.FleetListener;
import io.jenkins.plugins.gpuci.plugin.fleet.OutOfService;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import jenkins.model.Jenkins;
import jenkins.util.Listeners;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** All that changes the controller's scheduler. A lease begins in {@link #begin}, and ends in {@link HandOvers}. */
@Extension
@Restricted(NoExternalUse.class)
public final class Leases implements FleetListener {
    private final JenkinsNodeAccess nodes = new JenkinsNodeAccess(this);
    private final Scheduler scheduler = new Scheduler(nodes);
    private final LeaseFile file = new LeaseFile(scheduler::leases);
    private final DelayedSave saving = new DelayedSave(Duration.ofSeconds(1), file::write);
    private final HandOvers handOvers = new HandOvers(this);
    private final WaitTimes waitTimes = new WaitTimes();

    /** Why, for each block that has outlived its cards. */
    private final Map<String, String> forfeited = new ConcurrentHashMap<>();

    public Leases() {
        scheduler.follow(SharingConfiguration.get().toSharingRules());
        file.load().ifPresentOrElse(saved -> saved.forEach(scheduler::record), nodes::endEarlierProcesses);
    }

    public static Leases get() {
        return ExtensionList.lookupSingleton(Leases.class);
    }

    public static SchedulerView view() {
        return get().scheduler;
    }

    /**
     * Puts a request in line. Cards that were set aside for it and never used, as after a crash, are given up.
     *
     * @return as {@link Scheduler#enqueue}
     */
    public CompletableFuture<Lease> request(LeaseRequest request, TaskListener log) {
        handOvers.endAtOnce(request.id());
        boolean isNew = scheduler.request(request.id()).isEmpty();
        CompletableFuture<Lease> grant = DamagedFiles.refusal(
                        SharingConfiguration.get(), DetectionConfiguration.get(), OutOfService.get())
                .filter(reason -> request.need().count() > 0)
                .map(reason -> CompletableFuture.<Lease>failedFuture(new GpuCiException(reason)))
                .orElseGet(() -> scheduler.enqueue(request));
        if (isNew) {
            waitTimes.follow(request, grant);
        }
        if (log != TaskListener.NULL) {
            new WaitLog(log).follow(request.id(), grant);
        }
        return grant;
    }

    /** Counts a cell that had its executor before a restart. */
    public void readmit(LeaseRequest cell) {
        scheduler.admit(cell);
    }

    /** Counts an allocation from before a restart. */
    public void record(Allocation allocation) {
        scheduler.record(allocation);
    }

    /** The lock keeps it from a request that the queue is just starting. */
    public void allocate(Allocator allocator) {
        Queue.withLock(() -> scheduler.allocate(allocator));
    }

    public void deallocate(String agent) {
        scheduler.deallocate(agent);
        wakeWaiters();
    }

    /** As {@link Scheduler#redirect}. The caller holds the queue's lock. */
    public boolean redirect(String id, AllowedNodes placement) {
        boolean inLine = scheduler.redirect(id, placement);
        maintainQueue();
        return inLine;
    }

    /** Ends a wait by failing its future. The lock keeps it from a request that the queue is just starting. */
    public void refuse(String id, Throwable reason) {
        Queue.withLock(() -> {
            WaitReasons.keepLast(id);
            if (!scheduler.refuse(id, reason) && scheduler.lease(id).isPresent()) {
                WaitReasons.forget(id);
            }
        });
        maintainQueue();
    }

    /** Gives a build the cards that were set aside for it, once a crash could no longer lose the lease. */
    public Optional<Lease> begin(String id, Run<?, ?> run, TaskListener log) {
        Instant now = Instant.now();
        Optional<Lease> begun = scheduler.begin(id, run.getExternalizableId(), now.toEpochMilli());
        begun.ifPresent(lease -> {
            saving.now();

            log.getLogger().println("Leased " + LeaseEnvironment.describe(lease.cards()));
            Listeners.notify(LeaseListener.class, true, listener -> listener.onBegun(lease, run, now));
        });
        return begun;
    }

    /**
     * Ends a wait or a cell, or starts to hand a lease's cards on. It may be called again, and under the queue's lock.
     *
     * @param failed whether the cards may be to blame for something, and so are probed first
     * @return completed once the log has been told of any processes that were left behind
     */
    public CompletableFuture<Void> end(String id, boolean failed, TaskListener log) {
        if (scheduler.refuse(id, new CancellationException())) {
            maintainQueue();
        }
        WaitReasons.forget(id);
        waitTimes.ended(id);
        forfeited.remove(id);
        return handOvers.end(id, failed, log);
    }

    /** Releases cards that were taken from their agent, along with its processes. Their block can start no more. */
    public void forfeit(String id, String why) {
        scheduler
                .lease(id)
                .filter(lease -> lease.state() != LeaseState.ENDED)
                .ifPresent(lease -> forfeited.put(id, why));
        handOvers.endAtOnce(id);
    }

    public boolean isForfeited(String id) {
        return forfeited.containsKey(id);
    }

    /** Tells the listeners now of the cells that have yet to ask for their cards, since a restart forgets their waits. */
    public void reportWaitsOfCells() {
        waitTimes.reportCells();
    }

    /** For a block that is about to use its cards. */
    public Lease require(String id) throws AbortException {
        String why = forfeited.get(id);
        if (why != null) {
            AbortException failure = new AbortException(why);
            // By this cause retry(conditions: [agent()]) knows a lost agent.
            failure.initCause(new ClosedChannelException());
            throw failure;
        }
        return scheduler.lease(id).orElseThrow(Leases::lost);
    }

    /** Has a node's memory read in the background, unless the last reading is recent enough. */
    public void refreshMemory(String node, Duration maxAge) {
        scheduler.refreshMemory(node, maxAge);
    }

    /** What keeps a lease's cards from being handed on, if its block is over. */
    public Optional<String> handOverOf(Lease lease) {
        return handOvers.status(lease.id());
    }

    @Override
    public void onAvailable(Machine machine) {
        scheduler.put(machine);
        handOvers.retry();
    }

    @Override
    public void onUnavailable(String node) {
        scheduler.remove(node);
    }

    @Terminator
    public static void saveAtShutdown() {
        get().saving.nowIfPending();
    }

    /** Ends the waits first, or a lease's cards could go to another branch of the same build. */
    CompletableFuture<Void> endAllOf(Predicate<String> owner, boolean failed, TaskListener log) {
        return CompletableFuture.allOf(
                scheduler.idsOf(owner).stream().map(id -> end(id, failed, log)).toArray(CompletableFuture<?>[]::new));
    }

    Optional<Lease> markEnded(String id) {
        Optional<Lease> ended = scheduler.end(id);
        ended.ifPresent(lease -> wakeWaiters());
        return ended;
    }

    /** An ended lease that a crash leaves in the file is swept, so its removal can wait for the next holder's save. */
    void release(String id) {
        scheduler.release(id).filter(Lease::hasBegun).ifPresent(lease -> saving.soon());
        wakeWaiters();
    }

    void observed(NodeMemory found) {
        scheduler.observed(found);
        wakeWaiters();
    }

    void move(String from, String to) {
        if (scheduler.move(from, to, SharingConfiguration.get().move(from, to))) {
            saving.now();
        }
        maintainQueue();
    }

    void follow(SharingRules rules) {
        scheduler.follow(rules);
        maintainQueue();
    }

    void tick() {
        if (scheduler.hasWaiters()) {
            Queue.withLock(scheduler::tick);
        }
        handOvers.retry();
    }

    NodeAccess nodes() {
        return nodes;
    }

    Optional<String> offerTo(String id) {
        return scheduler.offerTo(id);
    }

    boolean confirm(String id, String node) {
        return scheduler.confirm(id, node);
    }

    boolean decline(String id, String node) {
        return scheduler.decline(id, node);
    }

    /** Cards that were offered and not taken are for the next in line. */
    void take(String id, Predicate<String> startedOn) {
        if (scheduler.take(id, startedOn).isEmpty() && scheduler.request(id).isEmpty()) {
            wakeWaiters();
        }
    }

    /** Those that were passed over for it earlier in the queue's pass need another. */
    void admit(String id) {
        scheduler.admit(id);
        wakeWaiters();
    }

    static AbortException lost() {
        return new AbortException("This block no longer holds its cards; run the build again");
    }

    private void wakeWaiters() {
        if (scheduler.hasWaiters()) {
            maintainQueue();
        }
    }

    private static void maintainQueue() {
        Optional.ofNullable(Jenkins.getInstanceOrNull()).map(Jenkins::getQueue).ifPresent(Queue::scheduleMaintenance);
    }
}
