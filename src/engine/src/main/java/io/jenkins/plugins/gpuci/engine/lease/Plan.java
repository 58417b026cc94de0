package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.occupancy.Crowding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The policy: who may have which cards now. Each waiter in turn is offered the smallest free cards that fit. One that
 * needs more than are free keeps the free ones of a single node from those behind it, provided that it could get an
 * executor there; otherwise the builds that fill the executors might be waiting for those very cards.
 *
 * <p>Likewise, a nested request that needs other waiters to end first keeps no cards from those.
 */
final class Plan {
    private record Demand(Need need, Request.Placement placement) {}

    /** @param spare how many other free cards the machine has */
    private record Option(Machine machine, List<Card> cards, int load, long size, int spare) {}

    /** Filling one node before the next keeps whole nodes free for large requests. */
    private static final Comparator<Option> BEST_FIRST = Comparator.comparingInt(Option::load)
            .thenComparingLong(Option::size)
            .thenComparingInt(Option::spare);

    private static final Ledger NOTHING_PINNED = new Ledger();

    private final Ledger draft;
    private final MemoryReadings memory;
    private final Agents agents;
    private final List<Machine> withFreeCards = new ArrayList<>();
    private final Map<String, Lease> offers = new HashMap<>();
    private final List<Lease> onNodes = new ArrayList<>();
    private final Map<String, Integer> idleSeen = new HashMap<>();
    private final Map<String, Integer> executorsPromised = new HashMap<>();

    Plan(Collection<Machine> machines, Line line, Ledger ledger, MemoryReadings memory, Agents agents) {
        this.draft = ledger.draft();
        this.memory = memory;
        this.agents = agents;
        line.answered().stream()
                .filter(waiter -> waiter.confirmed != null)
                .forEach(waiter -> offer(waiter, waiter.confirmed));
        machines.stream().filter(machine -> freeCount(machine) > 0).forEach(withFreeCards::add);

        List<Waiter> nested = line.nested();
        Ledger pinned = ledger.pinnedBy(nested);
        placeInTurn(nested, pinned);
        placeInTurn(holdingExecutorsWantedBy(nested, line), pinned);
        placeInTurn(line.inTurn(), NOTHING_PINNED);
        // A node that declined a waiter may have changed its mind, so what nobody else wants is offered again.
        line.answered().stream()
                .filter(waiter -> waiter.avoidsSomeNode() && !isPlaced(waiter))
                .forEach(waiter -> place(waiter, waiter.request.placement(), NOTHING_PINNED));
    }

    Lease offerTo(String id) {
        return offers.get(id);
    }

    /** The offers that need no queue to act on them. */
    List<Lease> offersOnNodes() {
        return onNodes;
    }

    /** Executors come and go unannounced, so the counts that this plan relied on are read again. */
    boolean isCurrent() {
        for (Map.Entry<String, Integer> seen : idleSeen.entrySet()) {
            if (agents.idleExecutors(seen.getKey()) != seen.getValue()) {
                return false;
            }
        }
        return true;
    }

    /** Notes that an offer became a lease, which leaves the rest of the plan as it was. */
    void taken(Waiter waiter) {
        Lease lease = offers.remove(waiter.request.id());
        if (lease != null && waiter.request.isQueued()) {
            idleSeen.computeIfPresent(lease.node(), (node, idle) -> idle - 1);
        }
    }

    /** @param pinned leases whose cards are not to be counted on */
    private void placeInTurn(Collection<Waiter> waiters, Ledger pinned) {
        // Cards only get scarcer down the line, so a demand that found nothing is not looked into again.
        Set<Demand> hopeless = new HashSet<>();
        for (Waiter waiter : waiters) {
            if (withFreeCards.isEmpty()) {
                break;
            }
            Demand demand = new Demand(waiter.request.need(), waiter.request.placement());
            boolean placed = isPlaced(waiter) || !hopeless.contains(demand) && place(waiter, waiter::prefers, pinned);
            if (!placed && !waiter.avoidsSomeNode()) {
                hopeless.add(demand);
            }
        }
    }

    /** All that hold one, if any is wanted: a holder may itself be waiting for another's executor. */
    private List<Waiter> holdingExecutorsWantedBy(List<Waiter> nested, Line line) {
        List<Request> queued = nested.stream()
                .filter(waiter -> !isPlaced(waiter))
                .map(waiter -> waiter.request)
                .filter(Request::isQueued)
                .toList();
        if (queued.isEmpty()) {
            return List.of();
        }
        List<Waiter> holders = line.inTurn().stream()
                .filter(waiter -> !waiter.request.enclosure().executors().isEmpty())
                .toList();
        boolean wanted = holders.stream()
                .flatMap(waiter -> waiter.request.enclosure().executors().stream())
                .map(Enclosure.Executor::node)
                .distinct()
                .anyMatch(node -> !hasExecutor(node)
                        && queued.stream()
                                .anyMatch(request -> request.placement().allows(node)));
        return wanted ? holders : List.of();
    }

    private boolean isPlaced(Waiter waiter) {
        return draft.find(waiter.request.id()).isPresent();
    }

    private boolean place(Waiter waiter, Request.Placement placement, Ledger pinned) {
        Need need = waiter.request.need();
        Option best = null;
        Option closest = null;
        for (Machine machine : withFreeCards) {
            List<Card> cards = placement.allows(machine.name()) ? freeCardsToward(need, machine, pinned) : List.of();
            if (cards.isEmpty() || waiter.request.isQueued() && !hasExecutor(machine.name())) {
                continue;
            }
            Option option = option(machine, cards);
            if (cards.size() == need.count()) {
                best = best == null || BEST_FIRST.compare(option, best) < 0 ? option : best;
            } else if (closest == null || cards.size() > closest.cards().size()) {
                closest = option;
            }
        }
        Option chosen = best != null ? best : closest;
        if (chosen == null) {
            return false;
        }
        Lease lease = waiter.request.leaseOf(chosen.machine(), chosen.cards());
        if (best != null) {
            offer(waiter, lease);
        } else {
            draft.add(lease);
        }
        if (chosen.spare() == 0 && freeCount(chosen.machine()) == 0) {
            withFreeCards.remove(chosen.machine());
        }
        return true;
    }

    /** The free ones among the cards that would meet the need soonest. */
    private List<Card> freeCardsToward(Need need, Machine machine, Ledger pinned) {
        List<Card> cards = new ArrayList<>(machine.choose(
                need,
                card -> memory.isAvailable(card) && pinned.hasRoom(card, machine.sharing()),
                card -> isFree(card, machine) ? load(card) : Integer.MAX_VALUE));
        cards.removeIf(card -> !isFree(card, machine));
        return cards;
    }

    private Option option(Machine machine, List<Card> cards) {
        int load = 0;
        long size = 0;
        for (Card card : cards) {
            load += load(card);
            size += Objects.requireNonNullElse(card.memoryMiB(), Integer.MAX_VALUE);
        }
        return new Option(machine, cards, load, size, freeCount(machine) - cards.size());
    }

    /** Whatever uses a card from outside counts as one more holder. */
    private int load(Card card) {
        return draft.load(card) + (memory.crowding(card) == Crowding.IDLE ? 0 : 1);
    }

    private void offer(Waiter waiter, Lease lease) {
        draft.add(lease);
        offers.put(lease.id(), lease);
        if (waiter.request.isQueued()) {
            executorsPromised.merge(lease.node(), 1, Integer::sum);
        } else {
            onNodes.add(lease);
        }
    }

    private boolean hasExecutor(String node) {
        return idleSeen.computeIfAbsent(node, agents::idleExecutors) > executorsPromised.getOrDefault(node, 0);
    }

    private boolean isFree(Card card, Machine machine) {
        return draft.hasRoom(card, machine.sharing()) && memory.isAvailable(card);
    }

    private int freeCount(Machine machine) {
        int free = 0;
        for (Card card : machine.cards()) {
            free += isFree(card, machine) ? 1 : 0;
        }
        return free;
    }
}
