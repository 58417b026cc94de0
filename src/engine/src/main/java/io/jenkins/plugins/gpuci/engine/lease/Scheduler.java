package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * The line of requests and the ledger of a fleet. Every method works in memory and calls out only to count executors,
 * so it may be used under a queue's lock.
 *
 * <p>A request on a node is granted as soon as its turn comes. A queued one is only offered cards: the queue asks
 * {@link #offerTo}, then {@link #confirm}s a node, and {@link #take}s the cards once it has an executor there.
 */
public final class Scheduler {
    private final Machines machines = new Machines();
    private final Line line = new Line();
    private final Ledger ledger = new Ledger();
    private final List<Lease> awaitingCheck = new ArrayList<>();
    private final ToIntFunction<String> idleExecutors;
    private Plan plan;

    /** @param idleExecutors how many builds a node could start now */
    public Scheduler(ToIntFunction<String> idleExecutors) {
        this.idleExecutors = idleExecutors;
    }

    /** Adds a machine that is online, or replaces what is known of it. */
    public synchronized void put(Machine machine) {
        machines.put(machine);
        changed();
    }

    /** Its leases stay, since their builds may outlast a broken connection. */
    public synchronized void remove(String node) {
        machines.remove(node);
        changed();
    }

    /** Records a lease from before a restart, or a new owner for a current one. */
    public synchronized void record(Lease lease) {
        end(lease.id());
        ledger.add(lease);
        plan = null;
    }

    /**
     * Refuses a request that waiting cannot help. A queued one is refused only if it would wait on itself, since the
     * right node may yet connect.
     */
    public synchronized void requirePossible(Request request) throws GpuCiException {
        if (request.isQueued() && request.enclosing().isEmpty()) {
            return;
        }
        List<Request> waiting = new ArrayList<>(requests());
        waiting.add(request);
        Predicate<Card> stuck = Deadlocks.stuckCards(waiting, ledger, machines.all());
        List<Machine> candidates = machines.all().stream()
                .filter(machine -> request.placement().allows(machine.name()))
                .filter(machine -> !request.isQueued() || machine.couldMeet(request.need()))
                .toList();
        if (!candidates.isEmpty()
                && candidates.stream().allMatch(machine -> machine.choose(request.need(), stuck.negate())
                        .isEmpty())) {
            candidates.get(0).requirePossible(request.need(), stuck);
        }
    }

    /**
     * Puts a request in line, unless it is there already. A lease that has its id is given up.
     *
     * @return completed under this scheduler's lock, so what follows it must run on another thread
     */
    public synchronized CompletableFuture<Lease> enqueue(Request request) {
        Optional<Waiter> present = line.find(request.id());
        if (present.isPresent()) {
            return present.get().grant;
        }
        end(request.id());
        Waiter waiter = line.add(request);
        changed();
        return waiter.grant;
    }

    /** Ends a lease or a wait, whichever has this id. */
    public synchronized Optional<Lease> release(String id) {
        Optional<Lease> lease = end(id);
        if (line.remove(id).isPresent() || lease.isPresent()) {
            changed();
        }
        return lease;
    }

    /** Ends a lease, but gives its cards to nobody until a check of their health is over. */
    public synchronized void releaseAfter(String id, CompletableFuture<?> check) {
        Optional<Lease> lease = ledger.find(id);
        lease.ifPresent(awaitingCheck::add);
        release(id);
        lease.ifPresent(ended -> check.whenComplete((result, failure) -> checked(ended)));
    }

    /** The node that has cards for a queued request. */
    public synchronized Optional<String> offerTo(String id) {
        return Optional.ofNullable(currentPlan().offerTo(id)).map(Lease::node);
    }

    /** Whether the offer is for this node. If so, it stands until it is taken or the next {@link #tick}. */
    public synchronized boolean confirm(String id, String node) {
        Lease offer = (plan != null ? plan : currentPlan()).offerTo(id);
        if (offer == null || !offer.node().equals(node)) {
            return false;
        }
        line.confirm(offer);
        return true;
    }

    /**
     * Says that the queue will not start a request on a node, so that another is offered.
     *
     * @return whether that was news
     */
    public synchronized boolean decline(String id, String node) {
        boolean news = line.decline(id, node);
        if (news) {
            changed();
        }
        return news;
    }

    /** Turns a confirmed offer into a lease, if the queue has started the request on that node. */
    public synchronized Optional<Lease> take(String id, Predicate<String> startedOn) {
        Optional<Lease> offer =
                line.find(id).map(waiter -> waiter.confirmed).filter(confirmed -> startedOn.test(confirmed.node()));
        offer.ifPresent(this::grant);
        return offer;
    }

    /** Withdraws offers that are not being taken. To be called every few seconds, never in the midst of a queue's pass. */
    public synchronized void tick() {
        if (!line.inTurn().isEmpty()) {
            line.tick(currentPlan());
            changed();
        }
    }

    public synchronized Optional<Lease> lease(String id) {
        return ledger.find(id);
    }

    public synchronized List<Lease> leases() {
        return ledger.leases();
    }

    public synchronized List<Lease> holdersOf(Card card) {
        return List.copyOf(ledger.holders(card));
    }

    /** Those waiting, in turn. */
    public synchronized List<Request> requests() {
        return line.inTurn().stream().map(waiter -> waiter.request).toList();
    }

    /** One sentence on why a request is waiting. */
    public synchronized String explain(Request request) {
        return "Waiting for " + request.need() + ": " + obstacle(request);
    }

    /** The second half of that sentence. */
    public synchronized String obstacle(Request request) {
        return Obstacles.of(request, machines.all(), ledger, idleExecutors);
    }

    private synchronized void checked(Lease ended) {
        awaitingCheck.remove(ended);
        changed();
    }

    /** A queue asks for the next plan when it wants it, but nobody asks on behalf of a request on a node. */
    private void changed() {
        plan = null;
        if (line.hasRequestsOnNodes()) {
            currentPlan();
        }
    }

    private Plan currentPlan() {
        if (plan == null || !plan.isCurrent()) {
            plan = new Plan(machines.withRoom(ledger), line, ledger, this::isReady, idleExecutors);
            plan.offersOnNodes().forEach(this::grant);
        }
        return plan;
    }

    private boolean isReady(Card card) {
        return card.usable()
                && (awaitingCheck.isEmpty() || awaitingCheck.stream().noneMatch(lease -> lease.holds(card)));
    }

    private synchronized void grant(Lease lease) {
        ledger.add(lease);
        Waiter waiter = line.remove(lease.id()).orElseThrow();
        if (plan != null) {
            plan.taken(waiter);
        }
        waiter.grant.complete(lease);
    }

    private Optional<Lease> end(String id) {
        Optional<Lease> ended = ledger.remove(id);
        ended.ifPresent(machines::freed);
        return ended;
    }
}
