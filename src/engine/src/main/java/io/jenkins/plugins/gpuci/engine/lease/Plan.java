package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * The policy: who may have which cards now. Each waiter in turn is offered the smallest free cards that fit. One that
 * needs more than are free keeps the free ones of a single node from those behind it, provided that it could get an
 * executor there; otherwise the builds that fill the executors might be waiting for those very cards.
 */
final class Plan {
    private record Demand(Need need, Request.Placement placement) {}

    /** @param spare how many other free cards the machine has */
    private record Option(Machine machine, List<Card> cards, int load, long memory, int spare) {}

    /** Filling one node before the next keeps whole nodes free for large requests. */
    private static final Comparator<Option> BEST_FIRST = Comparator.comparingInt(Option::load)
            .thenComparingLong(Option::memory)
            .thenComparingInt(Option::spare);

    private final Ledger draft;
    private final Predicate<Card> ready;
    private final ToIntFunction<String> idleExecutors;
    private final List<Machine> withFreeCards = new ArrayList<>();
    private final Map<String, Lease> offers = new HashMap<>();
    private final List<Lease> onNodes = new ArrayList<>();
    private final Map<String, Integer> idleSeen = new HashMap<>();
    private final Map<String, Integer> executorsPromised = new HashMap<>();

    /** @param ready whether a card may be handed out, holders aside */
    Plan(
            Collection<Machine> machines,
            Line line,
            Ledger ledger,
            Predicate<Card> ready,
            ToIntFunction<String> idleExecutors) {
        this.draft = ledger.draft();
        this.ready = ready;
        this.idleExecutors = idleExecutors;
        line.answered().stream()
                .filter(waiter -> waiter.confirmed != null)
                .forEach(waiter -> offer(waiter, waiter.confirmed));
        machines.stream().filter(machine -> freeCount(machine) > 0).forEach(withFreeCards::add);

        // Cards only get scarcer down the line, so a demand that found nothing is not looked into again.
        Set<Demand> hopeless = new HashSet<>();
        for (Waiter waiter : line.inTurn()) {
            if (withFreeCards.isEmpty()) {
                break;
            }
            Demand demand = new Demand(waiter.request.need(), waiter.request.placement());
            boolean placed = waiter.confirmed != null || !hopeless.contains(demand) && place(waiter, waiter::prefers);
            if (!placed && !waiter.avoidsSomeNode()) {
                hopeless.add(demand);
            }
        }
        // A node that declined a waiter may have changed its mind, so what nobody else wants is offered again.
        line.answered().stream()
                .filter(waiter -> waiter.avoidsSomeNode()
                        && draft.find(waiter.request.id()).isEmpty())
                .forEach(waiter -> place(waiter, waiter.request.placement()));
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
            if (idleExecutors.applyAsInt(seen.getKey()) != seen.getValue()) {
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

    private boolean place(Waiter waiter, Request.Placement placement) {
        Need need = waiter.request.need();
        Option best = null;
        Option closest = null;
        for (Machine machine : withFreeCards) {
            List<Card> cards = placement.allows(machine.name()) ? freeCardsToward(need, machine) : List.of();
            if (cards.isEmpty() || waiter.request.isQueued() && !hasExecutor(machine)) {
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

    /** The free ones among the healthy cards that would meet the need soonest. */
    private List<Card> freeCardsToward(Need need, Machine machine) {
        List<Card> cards = new ArrayList<>(machine.choose(
                need, Card::usable, card -> isFree(card, machine) ? draft.load(card) : Integer.MAX_VALUE));
        cards.removeIf(card -> !isFree(card, machine));
        return cards;
    }

    private Option option(Machine machine, List<Card> cards) {
        int load = 0;
        long memory = 0;
        for (Card card : cards) {
            load += draft.load(card);
            memory += Objects.requireNonNullElse(card.memoryMiB(), Integer.MAX_VALUE);
        }
        return new Option(machine, cards, load, memory, freeCount(machine) - cards.size());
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

    private boolean hasExecutor(Machine machine) {
        return idleSeen.computeIfAbsent(machine.name(), idleExecutors::applyAsInt)
                > executorsPromised.getOrDefault(machine.name(), 0);
    }

    private boolean isFree(Card card, Machine machine) {
        return draft.hasRoom(card, machine.sharing()) && ready.test(card);
    }

    private int freeCount(Machine machine) {
        int free = 0;
        for (Card card : machine.cards()) {
            free += isFree(card, machine) ? 1 : 0;
        }
        return free;
    }
}
