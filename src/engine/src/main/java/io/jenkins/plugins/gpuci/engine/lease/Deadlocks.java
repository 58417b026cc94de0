package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Finds nested requests that can never be served, because the cards they need are held by leases that wait for them. */
final class Deadlocks {
    private Deadlocks() {}

    /**
     * Supposes that every lease ends unless a request inside it is still waiting, and lets through each request that
     * could then be served, until none can.
     *
     * @return whether a card would still be held after that
     */
    static Predicate<Card> stuckCards(Collection<Request> waiting, Ledger ledger, Collection<Machine> machines) {
        List<Request> nested = new ArrayList<>(waiting);
        nested.removeIf(request -> request.enclosing().isEmpty());
        while (true) {
            Ledger stuck = new Ledger();
            nested.stream()
                    .flatMap(request -> request.enclosing().stream())
                    .flatMap(id -> ledger.find(id).stream())
                    .forEach(stuck::add);
            if (!nested.removeIf(request -> canBeServed(request, stuck, machines))) {
                Map<String, Integer> sharing = new HashMap<>();
                stuck.leases().forEach(lease -> lease.cards().forEach(card -> sharing.put(card.id(), lease.sharing())));
                return card -> !stuck.hasRoom(card, sharing.getOrDefault(card.id(), 1));
            }
        }
    }

    private static boolean canBeServed(Request request, Ledger stuck, Collection<Machine> machines) {
        return machines.stream()
                .filter(machine -> request.placement().allows(machine.name()))
                .anyMatch(machine -> !machine.choose(request.need(), card -> stuck.hasRoom(card, machine.sharing()))
                        .isEmpty());
    }
}
