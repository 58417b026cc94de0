package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a {@link Scheduler} knows, and can be asked. Each answer is found under its lock, and is a copy. */
public abstract sealed class SchedulerView permits Scheduler {
    final Machines machines = new Machines();
    final WaitingList waiting = new WaitingList();
    final WaitingList cells = new WaitingList();
    final Map<String, LeaseRequest> admitted = new HashMap<>();
    final Arrivals arrivals = new Arrivals();
    final Map<String, Long> lastAskedOn = new HashMap<>();
    final Ledger ledger = new Ledger();
    final MemoryReadings memory;
    private final Obstacles obstacles;

    /** Null after a change, until somebody asks for it. */
    ExecutorLine line;

    SchedulerView(NodeAccess nodes) {
        memory = new MemoryReadings(nodes, ledger);
        obstacles = new Obstacles(machines, waiting, ledger, memory, nodes);
    }

    abstract AllocationPlan currentPlan();

    public synchronized Optional<Lease> lease(String id) {
        return ledger.find(id);
    }

    public synchronized List<Lease> leases() {
        return ledger.leases();
    }

    /** Takes no lock. */
    public Optional<Allocation> allocationOn(String agent) {
        return ledger.allocationOn(agent);
    }

    public synchronized CardState stateOf(Card card) {
        return new CardState(
                ledger.holders(card),
                memory.crowding(card),
                memory.occupancy(card).orElse(null),
                hasWaiters() ? keeperOf(card).orElse(null) : null);
    }

    private Optional<LeaseRequest> keeperOf(Card card) {
        return currentPlan().leases(LeaseState.KEPT).stream()
                .filter(kept -> kept.holds(card))
                .findFirst()
                .flatMap(kept -> request(kept.id()));
    }

    public synchronized Optional<LeaseRequest> request(String id) {
        return waiting.find(id).or(() -> cells.find(id)).map(waiter -> waiter.request);
    }

    public synchronized boolean hasWaiters() {
        return !waiting.longestFirst().isEmpty() || !cells.longestFirst().isEmpty();
    }

    /** Those waiting for cards, in turn. */
    public synchronized List<LeaseRequest> requests() {
        return waiting.inTurn(ledger);
    }

    /** Of some owners' requests, and then of their cells and leases. Nothing is sorted, so the end of every build may ask. */
    public synchronized List<String> idsOf(Predicate<String> owner) {
        return Stream.concat(
                        Stream.concat(everyRequest(), admitted.values().stream())
                                .filter(request -> owner.test(request.owner()))
                                .map(LeaseRequest::id),
                        ledger.leases().stream()
                                .filter(lease -> owner.test(lease.owner()))
                                .map(Lease::id))
                .toList();
    }

    /** Whether some online machine would do for a request, were its cards free and healthy. */
    public synchronized boolean hasMachineFor(LeaseRequest request) {
        return machines.fitFor(request).findAny().isPresent();
    }

    /** Whether a node has the cards for a need free, and also enough for those that its builds are yet to ask for. */
    public synchronized boolean hasSpareCards(String node, Need need, int spokenFor) {
        return machines.find(node)
                .filter(machine -> machine.count(need, memory::isAvailable) >= spokenFor + need.count())
                .filter(machine -> machine.couldMeet(
                        need, card -> memory.isAvailable(card) && ledger.hasRoom(card, machine.sharing())))
                .isPresent();
    }

    /** What keeps a request from its cards. Empty if it has them, or is about to. */
    public synchronized Optional<Obstacle> obstacle(String id) {
        AllocationPlan plan = currentPlan();
        return waiting.find(id).filter(waiter -> plan.offerTo(id) == null).map(waiter -> obstacles.of(waiter, plan));
    }

    /** The limit that an agent would pass, if one were started for a request that waits for cards. */
    public synchronized Optional<Obstacle> limitOnStartingAgent(String id, Predicate<LeaseRequest> mayStartAgent) {
        if (waiting.rules().maxCards().isEmpty()) {
            return Optional.empty();
        }
        AllocationPlan plan = currentPlan();
        plan.countAgentStarts(this::requests, mayStartAgent);
        return plan.limitOn(id).flatMap(limit -> obstacle(id));
    }

    /** Adds to what keeps a cell from some nodes' executors that cells of a higher priority want them, if any do. */
    public synchronized Obstacle inTurn(String cell, List<String> nodes, Obstacle obstacle) {
        return cells.find(cell)
                .flatMap(waiter ->
                        cells.priorityAhead(waiter, rival -> nodes.stream().anyMatch(rival.placement()::allows)))
                .map(obstacle::behindPriority)
                .orElse(obstacle);
    }

    public synchronized ExecutorLine line() {
        if (line == null) {
            List<Waiter> queued = Stream.concat(waiting.longestFirst().stream(), cells.longestFirst().stream())
                    .filter(waiter -> waiter.request.isQueued())
                    .sorted(Waiter.LONGEST_FIRST)
                    .toList();
            line = new ExecutorLine(queued, admittedToTheFleet().toList(), ledger, waiting.rules(), this::couldServe);
        }
        return line;
    }

    /**
     * Whether a node's last idle executor is kept from a build that asks for no cards yet, for a request that came before
     * it. That is so only once a later request has come from one of the node's executors, since only then can the builds
     * that fill them starve it.
     *
     * @param wouldStart as in {@link ExecutorLine#keepsFrom}
     */
    public boolean keepsLastExecutor(
            long queuedSince, ExecutorLine.IdleExecutors idle, Predicate<LeaseRequest> wouldStart) {
        return idle.count() == 1
                && lastAskedOn(idle.node())
                        .filter(asked -> line().isWantedSinceBefore(Math.min(asked, queuedSince), idle, wouldStart))
                        .isPresent();
    }

    /** Whether a node could give a request that is in line its cards, once their holders have ended. */
    private synchronized boolean couldServe(LeaseRequest request, String node) {
        return waiting.find(request.id()).filter(waiter -> !waiter.avoids(node)).isPresent()
                && waiting.rules().exceededBy(request, ledger).isEmpty()
                && machines.find(node)
                        .filter(machine -> machine.couldMeet(request.need(), memory::isAvailable))
                        .isPresent();
    }

    private synchronized Optional<Long> lastAskedOn(String node) {
        return Optional.ofNullable(lastAskedOn.get(node));
    }

    /** Under the lock only. A cell in a cluster counts as its allocation. */
    Stream<LeaseRequest> admittedToTheFleet() {
        return admitted.values().stream().filter(cell -> !ledger.hasAllocationFor(cell.id()));
    }

    /** Under the lock only. */
    Stream<LeaseRequest> everyRequest() {
        return Stream.concat(waiting.longestFirst().stream(), cells.longestFirst().stream())
                .map(waiter -> waiter.request);
    }
}
