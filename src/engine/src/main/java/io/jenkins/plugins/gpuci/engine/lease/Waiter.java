package io.jenkins.plugins.gpuci.engine.lease;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** A request on the waiting list, and what has been offered to it. */
final class Waiter {
    static final Comparator<Waiter> LONGEST_FIRST = Comparator.comparingLong(
                    (Waiter waiter) -> Math.min(waiter.request.since(), waiter.backdatedTo))
            .thenComparingLong(waiter -> waiter.arrival);

    /** A queue may decline a node for reasons of its own, such as permissions. The cards must then go to others. */
    private static final int TICKS_TO_TAKE_AN_OFFER = 3;

    private static final int TICKS_TO_AVOID_A_NODE = 60;

    private static final AtomicLong ARRIVALS = new AtomicLong();

    final long arrival;
    final long arrivalNanos = System.nanoTime();
    final CompletableFuture<Lease> grant = new CompletableFuture<>();

    // Only WaitingList changes these four, since its order depends on them.
    LeaseRequest request;
    int priority;
    boolean keepsCards;
    long backdatedTo = Long.MAX_VALUE;

    /** An offer that the queue is acting on, which must stand until it is taken or the next tick. */
    Lease confirmed;

    private final Map<String, Integer> avoidedForTicks = new HashMap<>();
    private String offeredNode;
    private int offeredForTicks;

    Waiter(LeaseRequest request) {
        this.request = request;
        this.arrival = ARRIVALS.incrementAndGet();
    }

    /** One with the same place in line, which nothing changes. */
    Waiter(Waiter other) {
        request = other.request;
        arrival = other.arrival;
        priority = other.priority;
        keepsCards = other.keepsCards;
        backdatedTo = other.backdatedTo;
    }

    String project() {
        return Owners.project(request.owner());
    }

    boolean prefers(String node) {
        return request.placement().allows(node) && !avoids(node);
    }

    boolean avoids(String node) {
        return avoidedForTicks.containsKey(node);
    }

    /** @return whether it was not avoiding that node already */
    boolean avoid(String node) {
        return avoidedForTicks.putIfAbsent(node, TICKS_TO_AVOID_A_NODE) == null;
    }

    boolean avoidsSomeNode() {
        return !avoidedForTicks.isEmpty();
    }

    /** @param offer what is on offer to it now, or null */
    void tick(Lease offer) {
        confirmed = null;
        avoidedForTicks.replaceAll((node, ticks) -> ticks - 1);
        avoidedForTicks.values().removeIf(ticks -> ticks == 0);
        String node = offer == null ? null : offer.node();
        offeredForTicks = node != null && node.equals(offeredNode) ? offeredForTicks + 1 : 1;
        offeredNode = node;
        if (node != null && offeredForTicks >= TICKS_TO_TAKE_AN_OFFER) {
            avoid(node);
        }
    }
}
