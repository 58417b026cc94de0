package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a {@link Scheduler} can be asked. Each answer is found under its lock, and is a copy. */
public final class SchedulerView {
    private final Object lock;
    private final WaitingList waiting;
    private final WaitingList cells;
    private final Collection<LeaseRequest> admitted;
    private final Ledger ledger;
    private final Machines machines;
    private final MemoryReadings memory;
    private final Obstacles obstacles;
    private final Supplier<AllocationPlan> plan;

    SchedulerView(
            Object lock,
            WaitingList waiting,
            WaitingList cells,
            Collection<LeaseRequest> admitted,
            Ledger ledger,
            Machines machines,
            MemoryReadings memory,
            NodeAccess nodes,
            Supplier<AllocationPlan> plan) {
        this.lock = lock;
        this.waiting = waiting;
        this.cells = cells;
        this.admitted = admitted;
        this.ledger = ledger;
        this.machines = machines;
        this.memory = memory;
        this.obstacles = new Obstacles(machines, ledger, memory, nodes);
        this.plan = plan;
    }

    public Optional<Lease> lease(String id) {
        return locked(() -> ledger.find(id));
    }

    public List<Lease> leases() {
        return locked(ledger::leases);
    }

    public CardState stateOf(Card card) {
        return locked(() -> new CardState(
                List.copyOf(ledger.holders(card)),
                memory.crowding(card),
                memory.occupancy(card).orElse(null),
                hasWaiters() ? keeperOf(card).orElse(null) : null));
    }

    private Optional<LeaseRequest> keeperOf(Card card) {
        return plan.get().leases(LeaseState.KEPT).stream()
                .filter(kept -> kept.holds(card))
                .findFirst()
                .flatMap(kept -> request(kept.id()));
    }

    public Optional<LeaseRequest> request(String id) {
        return locked(() -> waiting.find(id).or(() -> cells.find(id)).map(waiter -> waiter.request));
    }

    public boolean hasWaiters() {
        return locked(
                () -> !waiting.longestFirst().isEmpty() || !cells.longestFirst().isEmpty());
    }

    /** Those waiting for cards, in turn. */
    public List<LeaseRequest> requests() {
        return locked(() -> waiting.inTurn(ledger));
    }

    /** Of some owners' requests, and then of their cells and leases. Nothing is sorted, so the end of every build may ask. */
    public List<String> idsOf(Predicate<String> owner) {
        return locked(() -> Stream.concat(
                        Stream.concat(everyRequest(), admitted.stream())
                                .filter(request -> owner.test(request.owner()))
                                .map(LeaseRequest::id),
                        ledger.leases().stream()
                                .filter(lease -> owner.test(lease.owner()))
                                .map(Lease::id))
                .toList());
    }

    /** Whether some online machine would do for a request, were its cards free and healthy. */
    public boolean hasMachineFor(LeaseRequest request) {
        return locked(() -> machines.fitFor(request).findAny().isPresent());
    }

    /** Why a request is waiting, as half a sentence. Empty if it has its cards, or is about to. */
    public Optional<String> obstacle(String id) {
        return locked(() -> obstacle(id, limit -> limit + ", and its builds hold " + ledger.cardsWithin(limit.path())));
    }

    /** The same for someone who may not know whose request it is, since a rule names a folder or a job. */
    public Optional<String> anonymousObstacle(String id) {
        return locked(() -> obstacle(id, limit -> LeaseRequest.LIMITED));
    }

    /** The obstacle, if it is a process from outside that fills a card. It costs nothing while there is none. */
    public Optional<String> occupantsInTheWayOf(String id) {
        return locked(() -> request(id).flatMap(obstacles::occupants).filter(words -> obstacle(id)
                .equals(Optional.of(words))));
    }

    /** Under the lock only. */
    Stream<LeaseRequest> everyRequest() {
        return Stream.concat(waiting.longestFirst().stream(), cells.longestFirst().stream())
                .map(waiter -> waiter.request);
    }

    private Optional<String> obstacle(String id, Function<SharingRules.Limit, String> wording) {
        AllocationPlan current = plan.get();
        return request(id)
                .filter(request -> !request.cell() && current.offerTo(id) == null)
                .map(request -> waiting.rules()
                        .exceededBy(request, ledger)
                        .or(() -> current.limitOn(id))
                        .map(wording)
                        .orElseGet(() -> obstacles.of(request)));
    }

    private <T> T locked(Supplier<T> answer) {
        synchronized (lock) {
            return answer.get();
        }
    }
}
