package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.lease.CardState;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Scheduler;
import io.jenkins.plugins.gpuci.engine.lease.SharingRules;
import io.jenkins.plugins.gpuci.engine.occupancy.Occupancy;
import io.jenkins.plugins.gpuci.engine.visibility.LeaseEnvironment;
import io.jenkins.plugins.gpuci.plugin.fleet.FleetListener;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import jenkins.model.Jenkins;
import jenkins.util.Listeners;

/** The only door to the controller's scheduler. A lease begins in {@link #begin}, and ends in {@link #release}. */
@Extension
public final class Leases implements FleetListener {
    public static final String NO_OBSTACLE = "its cards are being checked";

    private final JenkinsNodeAccess agents = new JenkinsNodeAccess(this);
    private final Scheduler scheduler = new Scheduler(agents);
    private final LeaseFile file = new LeaseFile(scheduler::leases);
    private final HandOvers handOvers = new HandOvers(this);
    private final WaitLogs waitLogs = new WaitLogs();

    public Leases() {
        scheduler.follow(SharingConfiguration.get().toSharingRules());
        file.load().ifPresentOrElse(saved -> saved.forEach(scheduler::record), agents::endEarlierProcesses);
    }

    public static Leases get() {
        return ExtensionList.lookupSingleton(Leases.class);
    }

    /**
     * Puts a request in line. Cards that were set aside for it and never used, as after a crash, are given up.
     *
     * @return as {@link Scheduler#enqueue}
     */
    public CompletableFuture<Lease> request(LeaseRequest request, TaskListener log) {
        scheduler.lease(request.id()).filter(Lease::hasBegun).ifPresent(lost -> announceEnd(lost, TaskListener.NULL));
        release(request.id());
        CompletableFuture<Lease> grant = scheduler.enqueue(request);
        waitLogs.follow(request, log, grant);
        return grant;
    }

    /** Ends a wait by failing its future. The lock keeps it from a request that the queue is just starting. */
    public void refuse(String id, Throwable reason) {
        Queue.withLock(() -> scheduler.refuse(id, reason));
        maintainQueue();
    }

    /** Gives a build the cards that were set aside for it, once a crash could no longer lose the lease. */
    public Optional<Lease> begin(String id, Run<?, ?> run, TaskListener log) {
        Instant now = Instant.now();
        Optional<Lease> begun = scheduler.begin(id, run.getExternalizableId(), now.toEpochMilli());
        begun.ifPresent(lease -> {
            file.save();
            BuildUsage.of(run).addCards(lease.node(), lease.cards());
            log.getLogger().println("Leased " + LeaseEnvironment.describe(lease.cards()));
            Listeners.notify(LeaseListener.class, true, listener -> listener.onBegun(lease, now));
        });
        return begun;
    }

    /**
     * Ends a wait, or starts to hand a lease's cards on. It may be called again, and under the queue's lock.
     *
     * @param failed whether the cards may be to blame for something, and so are probed first
     * @return completed once the log has been told of any processes that were left behind
     */
    public CompletableFuture<Void> end(String id, boolean failed, TaskListener log) {
        scheduler.refuse(id, new CancellationException());
        Optional<Lease> used = scheduler.lease(id).filter(Lease::hasBegun);
        if (used.isPresent()) {
            return handOvers.start(used.get(), failed, log);
        }
        release(id);
        maintainQueue();
        return CompletableFuture.completedFuture(null);
    }

    public Optional<Lease> lease(String id) {
        return scheduler.lease(id);
    }

    public List<Lease> leases() {
        return scheduler.leases();
    }

    /** Those waiting, in turn. */
    public List<LeaseRequest> requests() {
        return scheduler.requests();
    }

    public CardState stateOf(Card card) {
        return scheduler.stateOf(card);
    }

    /** Why a request is waiting, as half a sentence. Empty if it has its cards, or is about to. */
    public Optional<String> obstacle(String id) {
        return scheduler.obstacle(id);
    }

    /** The same in words that name no job or folder. */
    public Optional<String> anonymousObstacle(String id) {
        return scheduler.anonymousObstacle(id);
    }

    /** What keeps a lease's cards from being handed on, if its block is over. */
    public Optional<String> handOverOf(Lease lease) {
        return handOvers.status(lease.id());
    }

    @Override
    public void onAvailable(Machine machine) {
        scheduler.put(machine);
        handOvers.retry();
        agents.readMemory(machine.name());
    }

    @Override
    public void onUnavailable(String node) {
        scheduler.remove(node);
    }

    @Terminator
    public static void saveAtShutdown() {
        get().file.saveIfScheduled();
    }

    void release(String id) {
        scheduler.release(id).filter(Lease::hasBegun).ifPresent(lease -> {
            file.saveSoon();
            maintainQueue();
        });
    }

    static void announceEnd(Lease lease, TaskListener log) {
        Instant now = Instant.now();
        Listeners.notify(LeaseListener.class, true, listener -> listener.onEnded(lease, now, log));
    }

    void observed(String node, long begunNanos, Map<String, Occupancy> byCard) {
        scheduler.observed(node, begunNanos, byCard);
        waitLogs.tell(scheduler::occupantsInTheWayOf);
        if (scheduler.hasWaiters()) {
            maintainQueue();
        }
    }

    void move(String from, String to) {
        if (scheduler.move(from, to, SharingConfiguration.get().move(from, to))) {
            file.save();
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

    Optional<LeaseRequest> waiting(String id) {
        return scheduler.request(id);
    }

    boolean hasMachineFor(LeaseRequest request) {
        return scheduler.hasMachineFor(request);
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

    void take(String id, Predicate<String> startedOn) {
        scheduler.take(id, startedOn);
    }

    private static void maintainQueue() {
        Optional.ofNullable(Jenkins.getInstanceOrNull()).map(Jenkins::getQueue).ifPresent(Queue::scheduleMaintenance);
    }
}
