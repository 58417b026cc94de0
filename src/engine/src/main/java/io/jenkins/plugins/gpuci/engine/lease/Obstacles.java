package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Says in words what keeps a request waiting. */
record Obstacles(Machines machines, Ledger ledger, MemoryReadings memory, Agents agents) {

    String of(Request request) {
        List<Machine> fit = machines.fitFor(request).toList();
        if (fit.isEmpty()) {
            return request.isQueued() ? "no online agent has what it needs" : "its agent is offline";
        }
        if (fit.stream().noneMatch(machine -> machine.couldMeet(request.need(), Card::usable))) {
            return "matching cards are faulty or out of service";
        }
        List<Machine> free = fit.stream()
                .filter(machine ->
                        machine.couldMeet(request.need(), unheld(machine).and(memory::isAvailable)))
                .toList();
        if (free.isEmpty()) {
            return occupants(request).orElse("matching cards are in use");
        }
        return request.isQueued() && free.stream().allMatch(machine -> agents.idleExecutors(machine.name()) == 0)
                ? "the agents with free cards have no free executor"
                : "earlier requests come first";
    }

    /** What fills a card that the request needs, or would have had by now. */
    Optional<String> occupants(Request request) {
        for (Machine machine : memory.anyCrowded() ? machines.fitFor(request).toList() : List.<Machine>of()) {
            Predicate<Card> wanted = machine.couldMeet(request.need(), memory::isAvailable)
                    ? unheld(machine).and(Card::usable)
                    : Card::usable;
            for (Card card : machine.choose(request.need(), wanted, card -> memory.isAvailable(card) ? 0 : 1)) {
                if (!memory.isAvailable(card)) {
                    return memory.occupancy(card)
                            .map(occupancy -> occupancy.describe() + " of " + card.displayName() + " on "
                                    + machine.displayName());
                }
            }
        }
        return Optional.empty();
    }

    private Predicate<Card> unheld(Machine machine) {
        return card -> ledger.hasRoom(card, machine.sharing());
    }
}
