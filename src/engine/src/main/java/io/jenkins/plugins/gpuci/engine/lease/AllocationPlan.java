package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.lease.SharingRules.Limit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The policy: who may have which cards now. Each waiter in its {@link FairShareOrder turn} is offered the smallest free cards that
 * fit. One that needs more than are free keeps the free ones of a single node from those behind it, provided that it could
 * get an executor there; otherwise the builds that fill the executors might be waiting for those very cards.
 *
 * <p>Nested requests go first, since others may be waiting for the cards that they already hold. But one that needs other
 * waiters to end keeps nothing from those.
 */
final class AllocationPlan {
    private record Wish(Need need, LeaseRequest.NodeFilter placement) {}

    private static final Ledger NOTHING_PINNED = new Ledger();

    private final Machines machines;
    private final MemoryReadings memory;
    private final FreeCapacity free;
    private final Quotas quotas;
    private final Map<String, Lease> planned = new LinkedHashMap<>();
    private final Map<String, Limit> heldBack = new HashMap<>();
    private boolean startsAreCounted;

    AllocationPlan(
            Machines machines,
            WaitingList waiting,
            Ledger ledger,
            Arrivals arrivals,
            MemoryReadings memory,
            NodeAccess nodes) {
        this.machines = machines;
        this.memory = memory;
        this.free = new FreeCapacity(machines.withRoom(ledger), ledger, arrivals, memory, nodes);
        this.quotas = new Quotas(waiting.rules(), ledger);
        arrivals.requests().forEach(quotas::promise);
        waiting.answered().stream()
                .filter(waiter -> waiter.confirmed != null)
                .forEach(waiter -> setAside(waiter, waiter.confirmed));

        List<Waiter> nested = waiting.nested();
        Ledger pinned = ledger.pinnedBy(nested);
        nested.forEach(new Round(pinned)::test);
        holdingExecutorsWantedBy(nested, waiting).forEach(new Round(pinned)::test);
        Round everyone = new Round(NOTHING_PINNED);
        nested.forEach(everyone::test);
        if (free.hasFreeCards()) {
            waiting.visitInTurn(project -> free.cardsWithin(project) + arrivals.cardsOfProject(project), everyone);
        }
        // A node that declined a waiter may have changed its mind, so what nobody else wants is offered again.
        waiting.answered().stream()
                .filter(waiter -> waiter.avoidsSomeNode()
                        && !isPlaced(waiter)
                        && quotas.holdingBack(waiter.request).isEmpty())
                .forEach(waiter -> place(waiter, waiter.request.placement(), NOTHING_PINNED));
    }

    Lease offerTo(String id) {
        Lease lease = planned.get(id);
        return lease != null && lease.state() == LeaseState.OFFERED ? lease : null;
    }

    List<Lease> leases(LeaseState state) {
        return planned.values().stream().filter(lease -> lease.state() == state).toList();
    }

    /** The waiter to which one of these cards is offered, or for which it is kept. */
    Optional<String> takerOfAny(List<Card> cards, String otherThan) {
        return planned.values().stream()
                .filter(lease -> !lease.id().equals(otherThan) && cards.stream().anyMatch(lease::holds))
                .map(Lease::id)
                .findFirst();
    }

    /** The limit that kept a waiter from its turn, counting what those ahead of it are promised. */
    Optional<Limit> limitOn(String id) {
        return Optional.ofNullable(heldBack.get(id));
    }

    /**
     * Goes on down the line, to those for which an agent may be started. Such an agent has its cards before it has a
     * lease, so they count against limits from now.
     */
    void countAgentStarts(Supplier<List<LeaseRequest>> inTurn, Predicate<LeaseRequest> mayStartAgent) {
        if (startsAreCounted) {
            return;
        }
        startsAreCounted = true;
        for (LeaseRequest request : inTurn.get()) {
            if (!free.hasSetAside(request.id()) && !quotas.limitsOn(request).isEmpty() && mayStartAgent.test(request)) {
                quotas.holdingBack(request)
                        .ifPresentOrElse(
                                limit -> {
                                    heldBack.put(request.id(), limit);
                                    quotas.promise(limit, request);
                                },
                                () -> quotas.promise(request));
            }
        }
    }

    boolean isCurrent() {
        return free.isCurrent();
    }

    /** Notes that an offer became a lease, which leaves the rest of the plan as it was. */
    void taken(Waiter waiter) {
        Lease lease = planned.remove(waiter.request.id());
        if (lease != null && waiter.request.isQueued()) {
            free.executorTaken(lease.node());
        }
    }

    /** Gives some waiters their turns, and says after each whether any card is left. */
    private final class Round implements Predicate<Waiter> {
        /** Cards only get scarcer down the line, so a demand that found nothing is not looked into again. */
        private final Set<Wish> hopeless = new HashSet<>();

        private final Ledger pinned;

        /** @param pinned leases that are not to be waited for */
        Round(Ledger pinned) {
            this.pinned = pinned;
        }

        @Override
        public boolean test(Waiter waiter) {
            if (free.hasFreeCards() && !isPlaced(waiter)) {
                quotas.holdingBack(waiter.request)
                        .ifPresentOrElse(limit -> holdBack(waiter.request, limit), () -> serve(waiter));
            }
            return free.hasFreeCards();
        }

        private void serve(Waiter waiter) {
            Wish demand = new Wish(waiter.request.need(), waiter.request.placement());
            if (!hopeless.contains(demand) && !place(waiter, waiter::prefers, pinned) && !waiter.avoidsSomeNode()) {
                hopeless.add(demand);
            }
        }

        /** It keeps what is left of the limit as it would keep cards, if only the limit and other holders stop it. */
        private void holdBack(LeaseRequest request, Limit limit) {
            heldBack.put(request.id(), limit);
            if (!quotas.isUsedUp(limit)
                    && pinned.cardsWithin(limit.path()) + request.need().count() <= limit.cards()
                    && machines.fitFor(request).anyMatch(machine -> couldServe(machine, request))) {
                quotas.promise(limit, request);
            }
        }

        private boolean couldServe(Machine machine, LeaseRequest request) {
            return machine.couldMeet(
                            request.need(), card -> memory.isAvailable(card) && pinned.hasRoom(card, machine.sharing()))
                    && (!request.isQueued() || free.hasExecutor(machine.name()));
        }
    }

    /** All that hold one, if any is wanted: a holder may itself be waiting for another's executor. */
    private List<Waiter> holdingExecutorsWantedBy(List<Waiter> nested, WaitingList waiting) {
        List<LeaseRequest> queued = nested.stream()
                .filter(waiter -> !isPlaced(waiter))
                .map(waiter -> waiter.request)
                .filter(LeaseRequest::isQueued)
                .toList();
        if (queued.isEmpty()) {
            return List.of();
        }
        List<Waiter> holders = waiting.longestFirst().stream()
                .filter(waiter -> !waiter.request.enclosure().executors().isEmpty())
                .toList();
        boolean wanted = holders.stream()
                .flatMap(waiter -> waiter.request.enclosure().executors().stream())
                .map(Enclosure.Executor::node)
                .distinct()
                .anyMatch(node -> !free.hasExecutor(node)
                        && queued.stream()
                                .anyMatch(request -> request.placement().allows(node)));
        return wanted ? holders : List.of();
    }

    private boolean isPlaced(Waiter waiter) {
        return free.hasSetAside(waiter.request.id());
    }

    private boolean place(Waiter waiter, LeaseRequest.NodeFilter placement, Ledger pinned) {
        Optional<Lease> best = free.bestFor(waiter.request, placement, pinned);
        best.ifPresent(lease -> setAside(waiter, lease));
        return best.isPresent();
    }

    private void setAside(Waiter waiter, Lease lease) {
        free.setAside(lease);
        quotas.promise(waiter.request);
        planned.put(lease.id(), lease);
        if (lease.state() == LeaseState.OFFERED && waiter.request.isQueued()) {
            free.promiseExecutor(lease.node());
        }
    }
}
