package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds requests that can never be served, because what they need is held by blocks that are themselves waiting. It
 * supposes that every block ends unless a request inside it waits, and lets through each request that could then be
 * served, until none can.
 */
final class Deadlocks {
    record Victim(LeaseRequest request, GpuCiException reason) {}

    private final SharingRules rules;
    private final Machines machines;
    private final NodeAccess nodes;
    private final List<Waiter> stuck;
    private Ledger pinnedCards;
    private Map<String, Long> pinnedExecutors;

    Deadlocks(WaitingList waiting, Ledger ledger, Machines machines, NodeAccess nodes) {
        this.rules = waiting.rules();
        this.machines = machines;
        this.nodes = nodes;
        stuck = new ArrayList<>(waiting.longestFirst());
        stuck.removeIf(waiter -> waiter.request.enclosure().isEmpty());
        do {
            pinnedCards = ledger.pinnedBy(stuck);
            pinnedExecutors = stuck.stream()
                    .flatMap(waiter -> waiter.request.enclosure().executors().stream())
                    .distinct()
                    .collect(Collectors.groupingBy(Enclosure.Executor::node, Collectors.counting()));
        } while (stuck.removeIf(waiter -> canBeServed(waiter.request)));
    }

    /** The last to have asked for more while it held something, which is the one that closed the circle. */
    Optional<Victim> victim() {
        return stuck.stream()
                .filter(waiter -> waiter.request.holdsWhatOthersAwait())
                .max(Comparator.comparingLong(waiter -> waiter.arrival))
                .map(waiter -> new Victim(
                        waiter.request,
                        rules.refusalOf(waiter.request, pinnedCards).orElseGet(() -> reason(waiter.request))));
    }

    private boolean canBeServed(LeaseRequest request) {
        if (rules.exceededBy(request, pinnedCards).isPresent()) {
            return false;
        }
        // Waiting for an agent to connect is no deadlock.
        return machines.fitFor(request).anyMatch(machine -> hasCards(machine, request) && hasExecutor(machine, request))
                || machines.fitFor(request).findAny().isEmpty()
                || request.placement().mayGrow(request.need());
    }

    private boolean hasCards(Machine machine, LeaseRequest request) {
        Predicate<Card> unpinned = card -> pinnedCards.hasRoom(card, machine.sharing());
        return machine.couldMeet(request.need(), unpinned);
    }

    private boolean hasExecutor(Machine machine, LeaseRequest request) {
        return !request.isQueued()
                || pinnedExecutors.getOrDefault(machine.name(), 0L) < nodes.executors(machine.name());
    }

    private GpuCiException reason(LeaseRequest request) {
        Machine machine = machines.fitFor(request).findFirst().orElseThrow();
        return hasCards(machine, request)
                ? new GpuCiException("Asked for " + request.need() + " and another executor, and would wait on itself: "
                        + machine.displayName()
                        + " has no executor that is not held by a waiting block; use withGpu, or add executors")
                : machine.waitsOnItself(request.need());
    }
}
