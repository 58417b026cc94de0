package io.jenkins.plugins.gpuci.engine.lease;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The waiters, kept in turn, so that a plan can stop at the point where the free cards run out. */
final class Line {
    /** A nested request goes first, since those ahead of it may be waiting for the cards that it already holds. */
    private static final Comparator<Waiter> IN_TURN = Comparator.comparing(
                    (Waiter waiter) -> !waiter.request.isNested())
            .thenComparingLong(waiter -> waiter.request.since())
            .thenComparingLong(waiter -> waiter.arrival);

    private final Map<String, Waiter> byId = new HashMap<>();
    private final Set<Waiter> inTurn = new TreeSet<>(IN_TURN);
    private final Set<Waiter> answered = new TreeSet<>(IN_TURN);
    private long arrivals;
    private int onNodes;
    private int holdingWhatOthersAwait;

    /** A request that is in line already keeps its waiter. */
    Waiter put(Request request) {
        Waiter waiter = remove(request.id()).orElseGet(() -> new Waiter(request, arrivals++));
        if (!waiter.request.need().equals(request.need())
                || !waiter.request.placement().equals(request.placement())) {
            waiter.confirmed = null;
        }
        waiter.request = request;
        byId.put(request.id(), waiter);
        inTurn.add(waiter);
        if (waiter.confirmed != null || waiter.avoidsSomeNode()) {
            answered.add(waiter);
        }
        count(request, 1);
        return waiter;
    }

    Optional<Waiter> remove(String id) {
        Optional<Waiter> removed = Optional.ofNullable(byId.remove(id));
        removed.ifPresent(waiter -> {
            inTurn.remove(waiter);
            answered.remove(waiter);
            count(waiter.request, -1);
        });
        return removed;
    }

    Optional<Waiter> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    Collection<Waiter> inTurn() {
        return inTurn;
    }

    List<Waiter> nested() {
        return inTurn.stream().takeWhile(waiter -> waiter.request.isNested()).toList();
    }

    /** The few that may have confirmed an offer or be avoiding a node, wherever they stand. */
    Collection<Waiter> answered() {
        return answered;
    }

    boolean hasRequestsOnNodes() {
        return onNodes > 0;
    }

    boolean couldDeadlock() {
        return holdingWhatOthersAwait > 0;
    }

    List<Request> onNode(String node) {
        Request.Placement there = new Request.OnNode(node);
        return hasRequestsOnNodes()
                ? inTurn.stream()
                        .map(waiter -> waiter.request)
                        .filter(request -> request.placement().equals(there))
                        .toList()
                : List.of();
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

    private void count(Request request, int change) {
        onNodes += request.isQueued() ? 0 : change;
        holdingWhatOthersAwait += request.holdsWhatOthersAwait() ? change : 0;
    }
}
