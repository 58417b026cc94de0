package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The machines that are online. It remembers which are full, so that a plan for a busy fleet does not look at them. */
final class Machines {
    private final Map<String, Machine> byName = new TreeMap<>();
    private final Map<String, Set<String>> namesByCard = new HashMap<>();
    private final Set<String> mayHaveRoom = new TreeSet<>();

    void put(Machine machine) {
        remove(machine.name());
        byName.put(machine.name(), machine);
        mayHaveRoom.add(machine.name());
        machine.cards().forEach(card -> namesByCard
                .computeIfAbsent(card.id(), id -> new HashSet<>())
                .add(machine.name()));
    }

    void remove(String name) {
        mayHaveRoom.remove(name);
        Machine removed = byName.remove(name);
        for (Card card : removed == null ? List.<Card>of() : removed.cards()) {
            namesByCard.computeIfPresent(
                    card.id(), (id, names) -> names.remove(name) && names.isEmpty() ? null : names);
        }
    }

    Collection<Machine> all() {
        return byName.values();
    }

    /** To be told of every lease that ends. Its cards may be seen by more than its own node. */
    void freed(Lease lease) {
        lease.cards().forEach(card -> mayHaveRoom.addAll(namesByCard.getOrDefault(card.id(), Set.of())));
    }

    List<Machine> withRoom(Ledger ledger) {
        mayHaveRoom.removeIf(name -> isFull(byName.get(name), ledger));
        return mayHaveRoom.stream().map(byName::get).toList();
    }

    private static boolean isFull(Machine machine, Ledger ledger) {
        return machine.cards().stream().noneMatch(card -> card.usable() && ledger.hasRoom(card, machine.sharing()));
    }
}
