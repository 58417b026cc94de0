package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.Collection;
import java.util.List;
import java.util.function.ToIntFunction;

/** Says in words what keeps a request waiting. */
final class Obstacles {
    private Obstacles() {}

    static String of(
            Request request, Collection<Machine> machines, Ledger ledger, ToIntFunction<String> idleExecutors) {
        Need need = request.need();
        List<Machine> fit = machines.stream()
                .filter(machine -> request.placement().allows(machine.name()) && machine.couldMeet(need))
                .toList();
        if (fit.isEmpty()) {
            return request.isQueued() ? "no online agent has what it needs" : "its agent is offline";
        }
        if (fit.stream().allMatch(machine -> machine.choose(need, Card::usable).isEmpty())) {
            return "matching cards are faulty or out of service";
        }
        List<Machine> free = fit.stream()
                .filter(machine -> !machine.choose(
                                need, card -> card.usable() && ledger.hasRoom(card, machine.sharing()))
                        .isEmpty())
                .toList();
        if (free.isEmpty()) {
            return "matching cards are in use";
        }
        return request.isQueued() && free.stream().allMatch(machine -> idleExecutors.applyAsInt(machine.name()) == 0)
                ? "the agents with free cards have no free executor"
                : "earlier requests come first";
    }
}
