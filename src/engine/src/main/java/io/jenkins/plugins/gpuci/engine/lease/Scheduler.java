package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.occupancy.Occupancy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The line of requests and the ledger of a fleet. Every method works in memory and calls out only to {@link NodeAccess}, so
 * it may be used under a queue's lock.
 *
 * <p>A request on a node is granted as soon as its turn comes. A queued one is only offered cards: the queue asks
 * {@link #offerTo}, then {@link #confirm}s a node, and {@link #take}s the cards once it has an executor there. Either
 * way, the cards' memory has been read since the request came.
 */
public final class Scheduler {
    private final Machines machines = new Machines();
    private final WaitingList waiting = new WaitingList();
    private final Ledger ledger = new Ledger();
    private final NodeAccess nodes;
    private final MemoryReadings memory;
    private final Obstacles obstacles;
    private AllocationPlan plan;

    public Scheduler(NodeAccess nodes) {
        this.nodes = nodes;
        this.memory = new MemoryReadings(nodes, ledger);
        this.obstacles = new Obstacles(machines, ledger, memory, nodes);
    }

    /** Adds a machine that is online, or replaces what is known of it. Its leases share as it now does. */
    public synchronized void put(Machine machine) {
        machines.put(machine);
        machine.cards().stream()
                .flatMap(card -> ledger.holders(card).stream())
                .filter(lease -> lease.node().equals(machine.name()) && lease.sharing() != machine.sharing())
                .toList()
                .forEach(lease -> record(lease.sharedBy(machine.sharing())));
        waiting.onNode(machine.name()).forEach(this::refuseIfTooLarge);
        breakDeadlocks();
        changed();
    }

    /** Its leases stay, since their builds may outlast a broken connection. */
    public synchronized void remove(String node) {
        machines.remove(node).ifPresent(machine -> {
            memory.forget(machine);
            changed();
        });
    }

    /** @param begunNanos {@link System#nanoTime} before the node was asked */
    public synchronized void observed(String node, long begunNanos, Map<String, Occupancy> byCard) {
        machines.find(node).ifPresent(machine -> {
            memory.add(machine, begunNanos, byCard);
            changed();
        });
    }

    /** Leases that are above a new limit stay. */
    public synchronized void follow(SharingRules rules) {
        waiting.follow(rules);
        reconsiderAll();
    }

    /** Adds a lease from before a restart. */
    public synchronized void record(Lease lease) {
        ledger.add(lease);
        machines.mayHaveRoomFor(lease);
        plan = null;
    }

    /**
     * Puts a request in line, or gives one that is there already its new wishes. No lease may have its id.
     *
     * @return fails with a {@link GpuCiException} as soon as waiting cannot help. It is completed under this scheduler's
     *     lock, so what follows it must run on another thread.
     */
    public synchronized CompletableFuture<Lease> enqueue(LeaseRequest request) {
        Waiter waiter = waiting.put(request);
        refuseIfTooLarge(request);
        breakDeadlocks();
        memory.readCrowdedNodes();
        changed();
        return waiter.grant;
    }

    /** Ends a wait, if there is one with this id, by failing its future. */
    public synchronized void refuse(String id, Throwable reason) {
        if (dismiss(id, reason)) {
            changed();
        }
    }

    /** Notes that a build has been given the cards that were set aside for it. */
    public synchronized Optional<Lease> begin(String id, String owner, long now) {
        Optional<Lease> begun =
                ledger.find(id).map(lease -> lease.ownedBy(owner).begun(now));
        begun.ifPresent(ledger::add);
        return begun;
    }

    /** Frees a lease's cards for others. */
    public synchronized Optional<Lease> release(String id) {
        Optional<Lease> released = ledger.remove(id);
        released.ifPresent(lease -> {
            machines.mayHaveRoomFor(lease);
            machines.seeing(lease).forEach(memory::reconsider);
            changed();
        });
        return released;
    }

    /**
     * Follows a job or folder to its new name.
     *
     * @param rules as they are after the move, so that no request is judged by half of it
     * @return whether any lease moved
     */
    public synchronized boolean move(String from, String to, SharingRules rules) {
        requests().forEach(request -> waiting.put(request.ownedBy(Owners.moved(request.owner(), from, to))));
        List<Lease> before = ledger.leases();
        before.forEach(lease -> ledger.add(lease.ownedBy(Owners.moved(lease.owner(), from, to))));
        boolean anyMoved = !before.equals(ledger.leases());
        follow(rules);
        return anyMoved;
    }

    /** The node that has cards for a queued request. */
    public synchronized Optional<String> offerTo(String id) {
        return Optional.ofNullable(currentPlan().offerTo(id))
                .filter(this::isVouchedFor)
                .map(Lease::node);
    }

    /** Whether the offer is for this node. If so, it stands until it is taken or the next {@link #tick}. */
    public synchronized boolean confirm(String id, String node) {
        Lease offer = (plan != null ? plan : currentPlan()).offerTo(id);
        if (offer == null || !offer.node().equals(node) || !isVouchedFor(offer)) {
            return false;
        }
        waiting.confirm(offer);
        return true;
    }

    /**
     * Says that the queue will not start a request on a node, so that another is offered.
     *
     * @return whether that was news
     */
    public synchronized boolean decline(String id, String node) {
        boolean news = waiting.decline(id, node);
        if (news) {
            changed();
        }
        return news;
    }

    /** Turns a confirmed offer into a lease, if the queue has started the request on that node. */
    public synchronized Optional<Lease> take(String id, Predicate<String> startedOn) {
        Optional<Lease> offer =
                waiting.find(id).map(waiter -> waiter.confirmed).filter(confirmed -> startedOn.test(confirmed.node()));
        offer.ifPresent(this::grant);
        return offer.flatMap(taken -> ledger.find(id));
    }

    /** Notices what changes unannounced. To be called every few seconds, never in the midst of a queue's pass. */
    public synchronized void tick() {
        if (hasWaiters()) {
            waiting.tick(currentPlan());
            breakDeadlocks();
            memory.readCrowdedNodes();
            changed();
        }
    }

    public synchronized Optional<Lease> lease(String id) {
        return ledger.find(id);
    }

    public synchronized List<Lease> leases() {
        return ledger.leases();
    }

    public synchronized CardState stateOf(Card card) {
        return new CardState(
                List.copyOf(ledger.holders(card)),
                memory.crowding(card),
                memory.occupancy(card).orElse(null),
                hasWaiters() ? currentPlan().keeperOf(card).orElse(null) : null);
    }

    public synchronized Optional<LeaseRequest> request(String id) {
        return waiting.find(id).map(waiter -> waiter.request);
    }

    public synchronized boolean hasWaiters() {
        return !waiting.longestFirst().isEmpty();
    }

    /** Those waiting, in turn. */
    public synchronized List<LeaseRequest> requests() {
        return waiting.inTurn(ledger);
    }

    /** Whether some online machine would do for a request, were its cards free and healthy. */
    public synchronized boolean hasMachineFor(LeaseRequest request) {
        return machines.fitFor(request).findAny().isPresent();
    }

    /** Why a request is waiting, as half a sentence. Empty if it has its cards, or is about to. */
    public synchronized Optional<String> obstacle(String id) {
        return obstacle(id, limit -> limit + ", and its builds hold " + ledger.cardsWithin(limit.path()));
    }

    /** The same for someone who may not know whose request it is, since a rule names a folder or a job. */
    public synchronized Optional<String> anonymousObstacle(String id) {
        return obstacle(id, limit -> "a rule limits its project's cards");
    }

    /** The obstacle, if it is a process from outside that fills a card. It costs nothing while there is none. */
    public synchronized Optional<String> occupantsInTheWayOf(String id) {
        return request(id).flatMap(obstacles::occupants).filter(words -> obstacle(id)
                .equals(Optional.of(words)));
    }

    private Optional<String> obstacle(String id, Function<SharingRules.Limit, String> wording) {
        AllocationPlan current = currentPlan();
        return request(id).filter(request -> current.offerTo(id) == null).map(request -> waiting.rules()
                .exceededBy(request, ledger)
                .or(() -> current.limitOn(id))
                .map(wording)
                .orElseGet(() -> obstacles.of(request)));
    }

    private void reconsiderAll() {
        requests().forEach(this::refuseIfTooLarge);
        breakDeadlocks();
        changed();
    }

    private void refuseIfTooLarge(LeaseRequest request) {
        waiting.rules().refusalOf(request, new Ledger()).ifPresent(reason -> dismiss(request.id(), reason));
        if (request.placement() instanceof LeaseRequest.OnNode on) {
            machines.find(on.node())
                    .filter(machine -> !machine.couldMeet(request.need()))
                    .ifPresent(machine -> dismiss(request.id(), machine.lacks(request.need())));
        }
    }

    private void breakDeadlocks() {
        while (waiting.couldDeadlock()) {
            Optional<Deadlocks.Victim> victim = new Deadlocks(waiting, ledger, machines, nodes).victim();
            if (victim.isEmpty()) {
                return;
            }
            dismiss(victim.get().request().id(), victim.get().reason());
        }
    }

    private boolean dismiss(String id, Throwable reason) {
        Optional<Waiter> waiter = waiting.remove(id);
        waiter.ifPresent(dismissed -> dismissed.grant.completeExceptionally(reason));
        return waiter.isPresent();
    }

    /** A queue asks for the next plan when it wants it, but nobody asks on behalf of a request on a node. */
    private void changed() {
        plan = null;
        if (waiting.hasRequestsOnNodes()) {
            currentPlan();
        }
    }

    private AllocationPlan currentPlan() {
        if (plan == null || !plan.isCurrent()) {
            plan = new AllocationPlan(machines, waiting, ledger, memory, nodes);
            plan.keeping().forEach(waiting::noteKeeping);
            plan.offersOnNodes().stream().filter(this::isVouchedFor).forEach(this::grant);
        }
        return plan;
    }

    private boolean isVouchedFor(Lease offer) {
        return memory.vouchFor(offer.node(), waiting.find(offer.id()).orElseThrow());
    }

    private synchronized void grant(Lease offer) {
        Waiter waiter = waiting.remove(offer.id()).orElseThrow();
        Lease lease = offer.ownedBy(waiter.request.owner());
        ledger.add(lease);
        if (plan != null) {
            plan.taken(waiter);
        }
        waiter.grant.complete(lease);
    }
}
