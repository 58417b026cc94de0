package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * All that changes the waiting list and the ledger of a fleet; others get only its {@link SchedulerView}. Every method
 * works in memory and calls out only to {@link NodeAccess}, so it may be used under a queue's lock.
 *
 * <p>A request on a node is granted as soon as its turn comes. A queued one is only offered cards: the queue asks
 * {@link #offerTo}, then {@link #confirm}s a node, and {@link #take}s the cards once it has an executor there. Either
 * way, the cards' memory has been read since the request came.
 *
 * <p>A cell waits only for an executor. The queue starts it unless the {@link #line} objects, and then has it
 * {@link #admit}ted. It counts for its project until it is {@link #release}d. One that waited for free cards is
 * admitted in place of taking them, and is among the {@link Arrivals} until it asks again.
 *
 * <p>A queued request stays in line while a cluster is asked to {@link #allocate} for it, and is {@link #redirect}ed to the
 * agent that comes.
 */
public final class Scheduler extends SchedulerView {
    private final NodeAccess nodes;
    private AllocationPlan plan;

    public Scheduler(NodeAccess nodes) {
        super(nodes);
        this.nodes = nodes;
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
        memory.readUnlessKnownIdle(machine.name());
        breakDeadlocks();
        changed();
    }

    /** Its leases stay, since their builds may outlast a broken connection. */
    public synchronized void remove(String node) {
        lastAskedOn.remove(node);
        machines.remove(node).ifPresent(machine -> {
            memory.forget(machine);
            changed();
        });
    }

    public synchronized void observed(NodeMemory found) {
        machines.find(found.node()).ifPresent(machine -> {
            memory.add(machine, found.begunNanos(), found.byCard());
            changed();
        });
    }

    /** Starts reading a node's memory for someone who looks at its cards, unless the last reading is recent enough. */
    public synchronized void refreshMemory(String node, Duration maxAge) {
        machines.find(node).ifPresent(machine -> memory.readIfOlderThan(node, maxAge));
    }

    /** Leases that are above a new limit stay. */
    public synchronized void follow(SharingRules rules) {
        waiting.follow(rules);
        cells.follow(rules);
        everyRequest().toList().forEach(this::refuseIfTooLarge);
        breakDeadlocks();
        changed();
    }

    /** Adds a lease from before a restart. */
    public synchronized void record(Lease lease) {
        ledger.add(lease);
        machines.mayHaveRoomFor(lease);
        plan = null;
    }

    /** Adds an allocation from before a restart. */
    public synchronized void record(Allocation allocation) {
        ledger.add(allocation);
        changed();
    }

    /** Gives the requests that have no offer their turns at the clusters. */
    public synchronized void allocate(Allocator allocator) {
        Stream<Waiter> waiters = Stream.concat(waiting.longestFirst().stream(), cells.longestFirst().stream());
        if (new Overflow(waiters, currentPlan(), admittedToTheFleet(), ledger, waiting.rules()).allocate(allocator)) {
            changed();
        }
    }

    /** Notes that a cluster has an allocation's cards back. */
    public synchronized void deallocate(String agent) {
        ledger.removeAllocation(agent);
        changed();
    }

    /**
     * Changes where a request may be served. It keeps its place in line.
     *
     * @return false if it has left the line
     */
    public synchronized boolean redirect(String id, LeaseRequest.NodeFilter placement) {
        Optional<LeaseRequest> request = request(id);
        request.ifPresent(inLine -> enqueue(inLine.placed(placement)));
        return request.isPresent();
    }

    /**
     * Puts a request in line, or gives one that is there already its new wishes. No lease may have its id.
     *
     * @return fails with a {@link GpuCiException} as soon as waiting cannot help. It is completed under this scheduler's
     *     lock, so what follows it must run on another thread. A cell's is completed with null.
     */
    public synchronized CompletableFuture<Lease> enqueue(LeaseRequest request) {
        Waiter waiter = (request.cell() ? cells : waiting).put(request);
        if (request.placement() instanceof LeaseRequest.OnNode on) {
            arrivals.removeMakerOf(request).ifPresent(cell -> waiting.backdate(waiter, cell.since()));
            lastAskedOn.merge(on.node(), request.since(), Math::max);
        }
        refuseIfTooLarge(request);
        breakDeadlocks();
        memory.readCrowdedNodes();
        changed();
        return waiter.grant;
    }

    /**
     * Ends a wait by failing its future.
     *
     * @return whether there was one with this id
     */
    public synchronized boolean refuse(String id, Throwable reason) {
        boolean dismissed = dismiss(id, reason);
        if (dismissed) {
            changed();
        }
        return dismissed;
    }

    /** Notes that a build has been given the cards that were set aside for it. */
    public synchronized Optional<Lease> begin(String id, String owner, long now) {
        Optional<Lease> begun = ledger.find(id)
                .filter(lease -> lease.state() != LeaseState.ENDED)
                .map(lease -> lease.ownedBy(owner).begun(now));
        begun.ifPresent(ledger::add);
        return begun;
    }

    /** Notes that the block of a lease that is in use is over. Empty for any other lease. */
    public synchronized Optional<Lease> end(String id) {
        Optional<Lease> ended = ledger.find(id)
                .filter(lease -> lease.state() == LeaseState.IN_USE)
                .map(lease -> lease.in(LeaseState.ENDED));
        ended.ifPresent(lease -> {
            ledger.add(lease);
            changed();
        });
        return ended;
    }

    /** Frees a lease's cards, or a cell's place, for others. */
    public synchronized Optional<Lease> release(String id) {
        if (admitted.remove(id) != null) {
            line = null;
        }
        if (arrivals.remove(id)) {
            changed();
        }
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
        waiting.move(from, to);
        cells.move(from, to);
        arrivals.move(from, to);
        admitted.replaceAll((id, cell) -> cell.ownedBy(Owners.moved(cell.owner(), from, to)));
        ledger.allocations().forEach(each -> ledger.add(each.ownedBy(Owners.moved(each.owner(), from, to))));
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

    /** Turns a confirmed offer into a lease or an arrival, if the queue has started the request on that node. */
    public synchronized Optional<Lease> take(String id, Predicate<String> startedOn) {
        Optional<Waiter> started =
                waiting.find(id).filter(waiter -> waiter.confirmed != null && startedOn.test(waiter.confirmed.node()));
        started.ifPresent(waiter -> {
            if (waiter.request.leasesLater()) {
                arrive(waiter);
            } else {
                grant(waiter.confirmed);
            }
        });
        return started.flatMap(taken -> ledger.find(id));
    }

    /** Notes that a cell has an executor: from the queue, or from before a restart. */
    public synchronized void admit(LeaseRequest cell) {
        Optional<Waiter> waiter = cells.remove(cell.id());
        admitted.put(cell.id(), cell);
        line = null;
        waiter.ifPresent(started -> started.grant.complete(null));
    }

    /** The same for one that is in line. One that has left it is not brought back. */
    public synchronized void admit(String id) {
        cells.find(id).ifPresent(waiter -> admit(waiter.request));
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
        Optional<Waiter> waiter = waiting.remove(id).or(() -> cells.remove(id));
        waiter.ifPresent(dismissed -> dismissed.grant.completeExceptionally(reason));
        return waiter.isPresent();
    }

    /** A queue asks for the next plan when it wants it, but nobody asks on behalf of a request on a node. */
    private void changed() {
        plan = null;
        line = null;
        if (waiting.hasRequestsOnNodes()) {
            currentPlan();
        }
    }

    @Override
    synchronized AllocationPlan currentPlan() {
        if (plan == null || !plan.isCurrent()) {
            plan = new AllocationPlan(machines, waiting, ledger, arrivals, memory, nodes);
            plan.leases(LeaseState.KEPT).forEach(waiting::noteKeeping);
            plan.leases(LeaseState.OFFERED).stream()
                    .filter(offer ->
                            !waiting.find(offer.id()).orElseThrow().request.isQueued())
                    .filter(this::isVouchedFor)
                    .forEach(this::grant);
        }
        return plan;
    }

    private boolean isVouchedFor(Lease offer) {
        return memory.vouchFor(offer.node(), waiting.find(offer.id()).orElseThrow());
    }

    private void arrive(Waiter waiter) {
        waiting.remove(waiter.request.id());
        arrivals.add(waiter.request, waiter.confirmed.node());
        admit(waiter.request);
        changed();
        waiter.grant.complete(null);
    }

    private synchronized void grant(Lease offer) {
        Waiter waiter = waiting.remove(offer.id()).orElseThrow();
        Lease lease = offer.ownedBy(waiter.request.owner()).in(LeaseState.GRANTED);
        ledger.add(lease);
        line = null;
        if (plan != null) {
            plan.taken(waiter);
        }
        waiter.grant.complete(lease);
    }
}
