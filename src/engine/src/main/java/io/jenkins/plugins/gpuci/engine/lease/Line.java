package io.jenkins.plugins.gpuci.engine.lease;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The waiters, kept in turn, so that a plan can stop at the point where the free cards run out. */
final class Line {
    /** A nested request goes first, since those ahead of it may be waiting for the cards that it already holds. */
    private static final Comparator<Waiter> IN_TURN = Comparator.comparing(
                    (Waiter waiter) -> waiter.request.enclosing().isEmpty())
            .thenComparingLong(waiter -> waiter.request.since())
            .thenComparingLong(waiter -> waiter.arrival);

    private final Map<String, Waiter> byId = new HashMap<>();
    private final Set<Waiter> inTurn = new TreeSet<>(IN_TURN);
    private final Set<Waiter> answered = new TreeSet<>(IN_TURN);
    private long arrivals;
    private int onNodes;

    Waiter add(Request request) {
        Waiter waiter = new Waiter(request, arrivals++);
        byId.put(request.id(), waiter);
        inTurn.add(waiter);
        onNodes += request.isQueued() ? 0 : 1;
        return waiter;
    }

    Optional<Waiter> remove(String id) {
        Optional<Waiter> removed = Optional.ofNullable(byId.remove(id));
        removed.ifPresent(waiter -> {
            inTurn.remove(waiter);
            answered.remove(waiter);
            onNodes -= waiter.request.isQueued() ? 0 : 1;
        });
        return removed;
    }

    Optional<Waiter> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Collection<Waiter> inTurn() {
        return inTurn;
    }

    /** The few that may have confirmed an offer or be avoiding a node, wherever they stand. */
    Collection<Waiter> answered() {
        return answered;
    }

    boolean hasRequestsOnNodes() {
        return onNodes > 0;
    }

    void confirm(Lease offer) {
        Waiter waiter = byId.get(offer.id());
        waiter.confirmed = offer;
        answered.add(waiter);
    }

    /** @return whether it was not avoiding that node already */
    boolean decline(String id, String node) {
        Waiter waiter = byId.get(id);
        if (waiter == null || !waiter.avoid(node)) {
            return false;
        }
        waiter.confirmed = null;
        answered.add(waiter);
        return true;
    }

    void tick(Plan plan) {
        answered.clear();
        for (Waiter waiter : inTurn) {
            waiter.tick(plan.offerTo(waiter.request.id()));
            if (waiter.avoidsSomeNode()) {
                answered.add(waiter);
            }
        }
    }
}
