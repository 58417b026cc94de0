package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Says in words what keeps a request waiting. */
record Obstacles(Machines machines, Ledger ledger, MemoryReadings memory, NodeAccess nodes) {
    private static final int NODES_NAMED = 3;

    String of(LeaseRequest request) {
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
            return healthy.stream()
                    .flatMap(machine -> nodes.whyClosed(machine.name()).stream())
                    .distinct()
                    .limit(NODES_NAMED)
                    .collect(Collectors.joining("; "));
        }
        List<Machine> free = open.stream()
                .filter(machine ->
                        machine.couldMeet(request.need(), unheld(machine).and(memory::isAvailable)))
                .toList();
        if (free.isEmpty()) {
            return occupants(request).orElse("matching cards are in use");
        }
        return request.isQueued() && free.stream().allMatch(machine -> nodes.idleExecutors(machine.name()) == 0)
                ? "the agents with free cards have no free executor"
                : "earlier requests come first";
    }

    private String whyNoneIsHealthy(LeaseRequest request) {
        if (machines.all()
                .anyMatch(machine ->
                        machine.couldMeet(request.need()) && request.placement().allowsOnceMended(machine.name()))) {
            return LeaseRequest.CARDS_WITHDRAWN;
        }
        return request.isQueued() ? "no online agent has what it needs" : "its agent is offline";
    }

    /** What fills a card that the request needs, or would have had by now. No names: they may be any job's. */
    Optional<String> occupants(LeaseRequest request) {
        for (Machine machine : memory.anyCrowded() ? machines.fitFor(request).toList() : List.<Machine>of()) {
            Predicate<Card> wanted = machine.couldMeet(request.need(), memory::isAvailable)
                    ? unheld(machine).and(Card::usable)
                    : Card::usable;
            for (Card card : machine.choose(request.need(), wanted, card -> memory.isAvailable(card) ? 0 : 1)) {
                if (!memory.isAvailable(card)) {
                    return memory.occupancy(card)
                            .map(occupancy -> "other processes hold " + occupancy.usedMiB() + " MiB of "
                                    + card.displayName() + " on " + machine.displayName());
                }
            }
        }
        return Optional.empty();
    }

    private Predicate<Card> unheld(Machine machine) {
        return card -> ledger.hasRoom(card, machine.sharing());
    }
}
