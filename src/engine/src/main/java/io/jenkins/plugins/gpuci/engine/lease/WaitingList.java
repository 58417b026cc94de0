package io.jenkins.plugins.gpuci.engine.lease;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** The waiters, kept in order, so that a plan can stop at the point where the free cards run out. */
final class WaitingList {
    private final Map<String, Waiter> byId = new HashMap<>();
    private final Set<Waiter> longestFirst = new TreeSet<>(Waiter.LONGEST_FIRST);
    private final Set<Waiter> nested = new TreeSet<>(Waiter.LONGEST_FIRST);
    private final Set<Waiter> answered = new TreeSet<>(Waiter.LONGEST_FIRST);
    private final FairShareOrder order = new FairShareOrder();
    private SharingRules rules = SharingRules.NONE;
    private int onNodes;
    private int holdingWhatOthersAwait;

    /** A request that is in line already keeps its waiter. */
    Waiter put(LeaseRequest request) {
        Waiter waiter = remove(request.id()).orElseGet(() -> new Waiter(request));
        if (!waiter.request.need().equals(request.need())
                || !waiter.request.placement().equals(request.placement())) {
            waiter.confirmed = null;
        }
        waiter.request = request;
        add(waiter);
        return waiter;
    }

    private void add(Waiter waiter) {
        LeaseRequest request = waiter.request;
        byId.put(request.id(), waiter);
        waiter.priority = rules.priorityOf(request);
        longestFirst.add(waiter);
        order.add(waiter);
        if (request.isNested()) {
            nested.add(waiter);
        }
        if (waiter.confirmed != null || waiter.avoidsSomeNode()) {
            answered.add(waiter);
        }
        count(request, 1);
    }

    /** Gives a waiter the place in line of one that came at that time. */
    void backdate(Waiter waiter, long since) {
        remove(waiter.request.id());
        waiter.backdatedTo = since;
        add(waiter);
    }

    Optional<Waiter> remove(String id) {
        Optional<Waiter> removed = Optional.ofNullable(byId.remove(id));
        removed.ifPresent(waiter -> {
            longestFirst.remove(waiter);
            order.remove(waiter);
            nested.remove(waiter);
            answered.remove(waiter);
            count(waiter.request, -1);
        });
        return removed;
    }

    Optional<Waiter> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    SharingRules rules() {
        return rules;
    }

    void follow(SharingRules newRules) {
        rules = newRules;
        List.copyOf(longestFirst).forEach(waiter -> put(waiter.request));
    }

    void move(String from, String to) {
        List.copyOf(longestFirst)
                .forEach(waiter -> put(waiter.request.ownedBy(Owners.moved(waiter.request.owner(), from, to))));
    }

    void noteKeeping(Lease kept) {
        Waiter waiter = byId.get(kept.id());
        if (!waiter.keepsCards) {
            order.remove(waiter);
            waiter.keepsCards = true;
            order.add(waiter);
        }
    }

    Collection<Waiter> longestFirst() {
        return longestFirst;
    }

    List<Waiter> nested() {
        return List.copyOf(nested);
    }

    void visitInTurn(ToIntFunction<String> cardsHeld, Predicate<Waiter> turn) {
        order.visit(cardsHeld, turn);
    }

    /** The highest priority that any rival has, if it is above a waiter's own. */
    Optional<Integer> priorityAhead(Waiter waiter, Predicate<LeaseRequest> isRival) {
        return waiter.request.enclosure().counts()
                ? Optional.empty()
                : order.above(waiter.priority)
                        .filter(other -> isRival.test(other.request))
                        .findFirst()
                        .map(rival -> rival.priority);
    }

    /** As they would be served if there were cards for all. */
    List<LeaseRequest> inTurn(Ledger ledger) {
        Set<Waiter> served = new LinkedHashSet<>(nested);
        Map<String, Integer> given = new HashMap<>();
        order.visit(project -> ledger.cardsWithin(project) + given.getOrDefault(project, 0), waiter -> {
            served.add(waiter);
            given.merge(waiter.project(), waiter.request.need().count(), Integer::sum);
            return true;
        });
        return served.stream().map(waiter -> waiter.request).toList();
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

    List<LeaseRequest> onNode(String node) {
        LeaseRequest.NodeFilter there = new LeaseRequest.OnNode(node);
        return hasRequestsOnNodes()
                ? longestFirst.stream()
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

    void tick(AllocationPlan plan) {
        answered.clear();
        for (Waiter waiter : longestFirst) {
            waiter.tick(plan.offerTo(waiter.request.id()));
            if (waiter.avoidsSomeNode()) {
                answered.add(waiter);
            }
        }
    }

    private void count(LeaseRequest request, int change) {
        onNodes += request.isQueued() ? 0 : change;
        holdingWhatOthersAwait += request.holdsWhatOthersAwait() ? change : 0;
    }
}
