package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Crowding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The cards and executors that a plan has not yet given away, and which of them suit a request best. */
final class FreeCapacity {
    /** @param spare how many other free cards the machine has */
    private record Candidate(Machine machine, List<Card> cards, int load, long size, int spare) {}

    /** Filling one node before the next keeps whole nodes free for large requests. */
    private static final Comparator<Candidate> BEST_FIRST = Comparator.comparingInt(
                    (Candidate option) -> -option.cards().size())
            .thenComparingInt(Candidate::load)
            .thenComparingLong(Candidate::size)
            .thenComparingInt(Candidate::spare);

    private final Ledger ledger;
    private final Arrivals arrivals;
    private final MemoryReadings memory;
    private final NodeAccess nodes;
    private final List<Machine> withFreeCards = new ArrayList<>();
    private final Map<String, Integer> idleSeen = new HashMap<>();
    private final Map<String, Integer> executorsPromised = new HashMap<>();

    FreeCapacity(
            Collection<Machine> machines, Ledger held, Arrivals arrivals, MemoryReadings memory, NodeAccess nodes) {
        this.ledger = held.copy();
        this.arrivals = arrivals;
        this.memory = memory;
        this.nodes = nodes;
        machines.stream().filter(machine -> freeCount(machine) > 0).forEach(withFreeCards::add);
    }

    boolean hasFreeCards() {
        return !withFreeCards.isEmpty();
    }

    /**
     * The smallest free cards that meet a request or, failing that, the most of those on one machine that would.
     *
     * @param pinned leases whose cards are not to be counted on
     */
    Optional<Lease> bestFor(LeaseRequest request, LeaseRequest.NodeFilter placement, Ledger pinned) {
        Candidate best = null;
        for (Machine machine : withFreeCards) {
            List<Card> cards =
                    placement.allows(machine.name()) ? freeCardsToward(request.need(), machine, pinned) : List.of();
            if (!cards.isEmpty() && (!request.isQueued() || hasExecutor(machine.name()))) {
                Candidate option = option(request, machine, cards);
                best = best == null || BEST_FIRST.compare(option, best) < 0 ? option : best;
            }
        }
        return Optional.ofNullable(best).map(option -> request.leaseOf(option.machine(), option.cards()));
    }

    void setAside(Lease lease) {
        ledger.add(lease);
        withFreeCards.removeIf(machine -> machine.name().equals(lease.node()) && freeCount(machine) == 0);
    }

    boolean hasSetAside(String id) {
        return ledger.find(id).isPresent();
    }

    /** Those held, and those set aside. */
    int cardsWithin(String path) {
        return ledger.cardsWithin(path);
    }

    boolean hasExecutor(String node) {
        return idleSeen.computeIfAbsent(node, nodes::idleExecutors) > executorsPromised.getOrDefault(node, 0);
    }

    void promiseExecutor(String node) {
        executorsPromised.merge(node, 1, Integer::sum);
    }

    void executorTaken(String node) {
        idleSeen.computeIfPresent(node, (name, idle) -> idle - 1);
    }

    /** Executors come and go unannounced, so the counts that were relied on are read again. */
    boolean isCurrent() {
        for (Map.Entry<String, Integer> seen : idleSeen.entrySet()) {
            if (nodes.idleExecutors(seen.getKey()) != seen.getValue()) {
                return false;
            }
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

    private Candidate option(LeaseRequest request, Machine machine, List<Card> cards) {
        int load = contested(request.need(), machine);
        long size = 0;
        for (Card card : cards) {
            load += load(card);
            size += Objects.requireNonNullElse(card.memoryMiB(), Integer.MAX_VALUE);
        }
        return new Candidate(machine, cards, load, size, freeCount(machine) - cards.size());
    }

    /** How many free cards the machine lacks to serve both a need and the cells that have arrived there. */
    private int contested(Need need, Machine machine) {
        int expected = arrivals.cardsOn(machine.name());
        return expected == 0
                ? 0
                : Math.max(0, expected + need.count() - machine.count(need, card -> isFree(card, machine)));
    }

    /** Whatever uses a card from outside counts as one more holder. */
    private int load(Card card) {
        return ledger.load(card) + (memory.crowding(card) == Crowding.IDLE ? 0 : 1);
    }

    private boolean isFree(Card card, Machine machine) {
        return ledger.hasRoom(card, machine.sharing()) && memory.isAvailable(card);
    }

    private int freeCount(Machine machine) {
        int free = 0;
        for (Card card : machine.cards()) {
            free += isFree(card, machine) ? 1 : 0;
        }
        return free;
    }
}
