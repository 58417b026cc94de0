package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.lease.SharingRules.Limit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * The policy for executors: who is ahead of whom, at one moment. The queue gives executors out, and asks here whom to
 * pass over. It is a copy, so what it asks of the queue in return is asked outside the scheduler's lock. It is for one
 * thread at a time.
 */
public final class ExecutorLine {
    /** A card's holder may be waiting for the very build that an executor is kept from, so none is kept for good. */
    private static final long PATIENCE_MILLIS = Duration.ofMinutes(5).toMillis();

    /** @param since when the first of them became idle, in milliseconds since the epoch */
    public record IdleExecutors(String node, int count, long since, long now) {
        boolean mayBeKeptFor(LeaseRequest request) {
            long keptSince = Math.max(since, request.since());
            return now - keptSince < Math.max(PATIENCE_MILLIS, keptSince - request.since());
        }
    }

    private final BiPredicate<LeaseRequest, String> couldServe;
    private final List<LeaseRequest> longestFirst = new ArrayList<>();
    private final List<LeaseRequest> nested = new ArrayList<>();
    private final FairShareOrder order = new FairShareOrder();
    private final Map<String, Integer> loads = new HashMap<>();
    private final Quotas quotas;
    private Map<String, Limit> heldBack;

    /** @param couldServe whether a node could give a request its cards, once their holders have ended */
    ExecutorLine(
            List<Waiter> queued,
            List<LeaseRequest> admitted,
            Ledger ledger,
            SharingRules rules,
            BiPredicate<LeaseRequest, String> couldServe) {

        this.quotas = new Quotas(rules, ledger.withoutLeases());
        this.couldServe = couldServe;
        for (Waiter waiter : queued) {
            longestFirst.add(waiter.request);
            loads.computeIfAbsent(waiter.project(), ledger::cardsWithin);
            if (waiter.request.enclosure().counts()) {
                nested.add(waiter.request);
            } else {
                order.add(new Waiter(waiter));
            }
        }
        for (LeaseRequest cell : admitted) {
            loads.merge(Owners.project(cell.owner()), 1, Integer::sum);
            quotas.promise(cell);
        }
    }

    /**
     * The rule that holds a cell back. The cells that have executors count against it, and then those
     * ahead of this one, so that no agent is started in vain and small cells cannot starve a large one.
     *
     * @param hasProspect whether the queue has or can start an agent for a cell. One that has none keeps nothing.
     */
    public Optional<Obstacle> limitOn(String id, Predicate<LeaseRequest> hasProspect) {
        if (heldBack == null) {
            heldBack = new HashMap<>();
            order.visit(project -> 0, waiter -> {
                if (waiter.request.cell() && waiter.request.need().count() > 0) {
                    applyLimits(waiter.request, hasProspect);
                }
                return true;
            });
        }
        return Optional.ofNullable(heldBack.get(id)).map(Obstacle::limitNeededByCells);
    }

    /**
     * Whether those ahead of a cell would take all of a node's idle executors. Only those that could start there add to
     * their project's load, or its wait for one kind of agent would cost it its turn on the others.
     *
     * @param wouldStart whether the queue would start a request on that node, were it not for this scheduler
     */
    public boolean keepsFrom(LeaseRequest cell, IdleExecutors idle, Predicate<LeaseRequest> wouldStart) {
        List<LeaseRequest> ahead = new ArrayList<>();
        Map<String, Integer> given = new HashMap<>();
        Predicate<LeaseRequest> goOn = request -> {
            if (request.id().equals(cell.id())) {
                return false;
            }
            if ((request.cell() || cell.need().count() > 0) && keeps(request, idle, wouldStart)) {
                ahead.add(request);
                given.merge(
                        Owners.project(request.owner()),
                        request.cell() ? 1 : request.need().count(),
                        Integer::sum);
            }
            return ahead.size() < idle.count();
        };
        if (nested.stream().allMatch(goOn)) {
            order.visit(
                    project -> loads.get(project) + given.getOrDefault(project, 0),
                    waiter -> goOn.test(waiter.request));
        }
        return ahead.size() >= idle.count();
    }

    /** Whether a request for cards that has waited since before some time could use an executor of a node. */
    boolean isWantedSinceBefore(long time, IdleExecutors idle, Predicate<LeaseRequest> wouldStart) {
        return longestFirst.stream()
                .takeWhile(request -> request.since() < time)
                .anyMatch(request -> !request.cell() && keeps(request, idle, wouldStart));
    }

    private boolean keeps(LeaseRequest request, IdleExecutors idle, Predicate<LeaseRequest> wouldStart) {
        return idle.mayBeKeptFor(request)
                && (request.cell()
                        ? heldBack == null || !heldBack.containsKey(request.id())
                        : couldServe.test(request, idle.node()))
                && wouldStart.test(request);
    }

    /** As with cards, one that is held back keeps what is left of that limit. */
    private void applyLimits(LeaseRequest cell, Predicate<LeaseRequest> hasProspect) {
        Limit limit = quotas.holdingBack(cell).orElse(null);
        if (limit != null) {
            heldBack.put(cell.id(), limit);
            if (!quotas.isUsedUp(limit) && hasProspect.test(cell)) {
                quotas.promise(limit, cell);
            }
        } else if (!quotas.limitsOn(cell).isEmpty() && hasProspect.test(cell)) {
            quotas.promise(cell);
        }
    }
}
