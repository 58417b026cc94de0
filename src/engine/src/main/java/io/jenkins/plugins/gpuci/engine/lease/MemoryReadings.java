package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Crowding;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What was last seen on each card, and whether that is recent enough to hand the card out on. */
final class MemoryReadings {
    private static final Duration VALID_FOR = Duration.ofSeconds(10);

    private record NodeReading(long begunNanos, long receivedNanos) {
        boolean isYoungerThan(Duration age) {
            return System.nanoTime() - receivedNanos < age.toNanos();
        }
    }

    /** @param occupancy null if the driver did not say */
    private record CardReading(long begunNanos, Occupancy occupancy) {}

    private final Map<String, NodeReading> byNode = new HashMap<>();
    private final Map<String, CardReading> byCard = new HashMap<>();
    private final Set<String> underWay = new HashSet<>();
    private final Set<String> crowdedNodes = new HashSet<>();
    private final NodeAccess nodes;
    private final Ledger ledger;

    MemoryReadings(NodeAccess nodes, Ledger ledger) {
        this.nodes = nodes;
        this.ledger = ledger;
    }

    /** Readings may overtake each other, and the one that began last counts. */
    void add(Machine machine, long begunNanos, Map<String, Occupancy> found) {
        underWay.remove(machine.name());
        byNode.merge(
                machine.name(),
                new NodeReading(begunNanos, System.nanoTime()),
                (old, now) -> now.begunNanos() - old.begunNanos() >= 0 ? now : old);
        // One that was off the bus when it was first probed has no id.
        for (Card card :
                machine.cards().stream().filter(known -> known.id() != null).toList()) {
            byCard.merge(
                    card.id(),
                    new CardReading(begunNanos, found.get(card.id())),
                    (old, now) -> now.begunNanos() - old.begunNanos() >= 0 ? now : old);
        }
        reconsider(machine);
    }

    /** What was taken for a holder's becomes an outsider's when that holder has gone. */
    void reconsider(Machine machine) {
        if (machine.cards().stream().anyMatch(card -> crowding(card) != Crowding.IDLE)) {
            crowdedNodes.add(machine.name());
        } else {
            crowdedNodes.remove(machine.name());
        }
    }

    void forget(Machine machine) {
        underWay.remove(machine.name());
        crowdedNodes.remove(machine.name());
        byNode.remove(machine.name());
        machine.cards().forEach(card -> byCard.remove(card.id()));
    }

    /** Whether a node was read lately, and since the waiter came. If not, it is read now. */
    boolean vouchFor(String node, Waiter waiter) {
        NodeReading last = byNode.get(node);
        boolean recent = last != null && last.begunNanos() - waiter.arrivalNanos >= 0 && last.isYoungerThan(VALID_FOR);
        if (!recent) {
            read(node);
        }
        return recent;
    }

    /**
     * For a node that has just been probed. One that was idle is left alone until its cards are wanted or looked at. A
     * reading that is under way may have been asked of a node that had no connection yet, so it is asked for again.
     */
    void readUnlessKnownIdle(String node) {
        if (!byNode.containsKey(node) || crowdedNodes.contains(node) || underWay.contains(node)) {
            nodes.readMemory(node);
        }
    }

    void readIfOlderThan(String node, Duration age) {
        NodeReading last = byNode.get(node);
        if (last == null || !last.isYoungerThan(age)) {
            read(node);
        }
    }

    /** A card that is passed over is never offered, so nothing else would show that it has been vacated. */
    void readCrowdedNodes() {
        List.copyOf(crowdedNodes).forEach(this::read);
    }

    boolean anyCrowded() {
        return !crowdedNodes.isEmpty();
    }

    Crowding crowding(Card card) {
        return occupancy(card)
                .map(occupancy -> occupancy.crowding(
                        card,
                        ledger.holders(card).stream()
                                .map(lease -> LeaseMark.of(lease.id()))
                                .toList()))
                .orElse(Crowding.IDLE);
    }

    /** Whether a card could be leased once its holders have ended. */
    boolean isAvailable(Card card) {
        return card.usable() && crowding(card) != Crowding.FULL;
    }

    Optional<Occupancy> occupancy(Card card) {
        return Optional.ofNullable(byCard.get(card.id())).map(CardReading::occupancy);
    }

    private void read(String node) {
        if (underWay.add(node)) {
            nodes.readMemory(node);
        }
    }
}
