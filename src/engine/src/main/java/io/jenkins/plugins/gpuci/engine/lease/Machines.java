package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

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

    Optional<Machine> remove(String name) {
        mayHaveRoom.remove(name);
        Optional<Machine> removed = Optional.ofNullable(byName.remove(name));
        for (Card card : removed.map(Machine::cards).orElse(List.of())) {
            namesByCard.computeIfPresent(
                    card.id(), (id, names) -> names.remove(name) && names.isEmpty() ? null : names);
        }
        return removed;
    }

    Optional<Machine> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    Stream<Machine> all() {
        return byName.values().stream();
    }

    /** Those that could serve a request once their cards are free and healthy. */
    Stream<Machine> fitFor(LeaseRequest request) {
        Stream<Machine> candidates =
                request.placement() instanceof LeaseRequest.OnNode on ? find(on.node()).stream() : all();
        return candidates.filter(machine ->
                machine.couldMeet(request.need()) && request.placement().allows(machine.name()));
    }

    /** A lease's cards may be seen by more than its own node. */
    List<Machine> seeing(Lease lease) {
        return lease.cards().stream()
                .flatMap(card -> namesByCard.getOrDefault(card.id(), Set.of()).stream())
                .distinct()
                .map(byName::get)
                .toList();
    }

    /** To be told of every lease that ends or changes. */
    void mayHaveRoomFor(Lease lease) {
        seeing(lease).forEach(machine -> mayHaveRoom.add(machine.name()));
    }

    List<Machine> withRoom(Ledger ledger) {
        mayHaveRoom.removeIf(name -> isFull(byName.get(name), ledger));
        return mayHaveRoom.stream().map(byName::get).toList();
    }

    private static boolean isFull(Machine machine, Ledger ledger) {
        return machine.cards().stream().noneMatch(card -> card.usable() && ledger.hasRoom(card, machine.sharing()));
    }
}
