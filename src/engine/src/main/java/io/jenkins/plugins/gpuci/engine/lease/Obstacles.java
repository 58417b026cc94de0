package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds what keeps a request from its cards. */
record Obstacles(Machines machines, WaitingList waiting, Ledger ledger, MemoryReadings memory, NodeAccess nodes) {
    Obstacle of(Waiter waiter, AllocationPlan plan) {
        LeaseRequest request = waiter.request;
        return waiting.rules()
                .exceededBy(request, ledger)
                .map(limit -> Obstacle.limitReached(limit, ledger.cardsWithin(limit.path())))
                .or(() -> plan.limitOn(request.id())
                        .map(limit -> Obstacle.limitKept(limit, ledger.cardsWithin(limit.path()))))
                .orElseGet(() -> inTheFleet(waiter, plan));
    }

    private Obstacle inTheFleet(Waiter waiter, AllocationPlan plan) {
        LeaseRequest request = waiter.request;
        List<Machine> healthy = machines.fitFor(request)
                .filter(machine -> machine.couldMeet(request.need(), Card::usable))
                .toList();
        if (healthy.isEmpty()) {
            return whyNoneIsHealthy(request);
        }
        // A block that has its executor runs on, whatever keeps new builds from its node.
        List<Machine> open = healthy.stream()
                .filter(machine ->
                        !request.isQueued() || nodes.whyClosed(machine.name()).isEmpty())
                .toList();
        if (open.isEmpty()) {
            return Obstacle.closed(healthy.stream().flatMap(machine -> nodes.whyClosed(machine.name()).stream()));
        }
        List<Machine> free = open.stream()
                .filter(machine -> !freeCards(request, machine).isEmpty())
                .toList();
        if (free.isEmpty()) {
            return occupants(request).orElseGet(() -> inUse(waiter, open));
        }
        return free.stream()
                .filter(machine -> !request.isQueued() || nodes.idleExecutors(machine.name()) > 0)
                .flatMap(machine -> plan.takerOfAny(freeCards(request, machine), request.id()).stream())
                .findFirst()
                .flatMap(waiting::find)
                .map(rival -> Obstacle.keptFor(
                        rival, waiter, ledger.cardsWithin(rival.project()) < ledger.cardsWithin(waiter.project())))
                .orElse(request.isQueued() ? Obstacle.NO_EXECUTOR : Obstacle.CHECKING);
    }

    private Obstacle whyNoneIsHealthy(LeaseRequest request) {
        if (machines.all()
                .anyMatch(machine ->
                        machine.couldMeet(request.need()) && request.placement().allowsOnceMended(machine.name()))) {
            return Obstacle.WITHDRAWN;
        }
        return request.isQueued() ? Obstacle.NO_AGENT : Obstacle.AGENT_LOST;
    }

    private Obstacle inUse(Waiter waiter, List<Machine> open) {
        return waiting.priorityAhead(waiter, rival -> open.stream()
                        .anyMatch(machine -> machine.isContested(waiter.request.need(), rival.need())
                                && rival.placement().allows(machine.name())))
                .map(Obstacle.IN_USE::behindPriority)
                .orElse(Obstacle.IN_USE);
    }

    /** What fills a card that the request needs, or would have had by now. */
    private Optional<Obstacle> occupants(LeaseRequest request) {
        for (Machine machine : memory.anyCrowded() ? machines.fitFor(request).toList() : List.<Machine>of()) {
            Predicate<Card> wanted = machine.couldMeet(request.need(), memory::isAvailable)
                    ? unheld(machine).and(Card::usable)
                    : Card::usable;
            for (Card card : machine.choose(request.need(), wanted, card -> memory.isAvailable(card) ? 0 : 1)) {
                if (!memory.isAvailable(card)) {
                    return memory.occupancy(card).map(occupancy -> Obstacle.occupied(machine, card, occupancy));
                }
            }
        }
        return Optional.empty();
    }

    /** None if there are too few. */
    private List<Card> freeCards(LeaseRequest request, Machine machine) {
        return machine.choose(request.need(), unheld(machine).and(memory::isAvailable));
    }

    private Predicate<Card> unheld(Machine machine) {
        return card -> ledger.hasRoom(card, machine.sharing());
    }
}
