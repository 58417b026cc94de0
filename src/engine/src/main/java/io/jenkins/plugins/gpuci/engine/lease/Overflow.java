package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.lease.SharingRules.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The policy for clusters: each request that the fleet has passed over may have one allocation, in turn and within its limits. */
final class Overflow {
    private final SharingRules rules;
    private final Ledger ledger;
    private final List<Waiter> nested = new ArrayList<>();
    private final FairShareOrder order = new FairShareOrder();

    /** A cell counts as a cell and, while it tests, as a lease. Adding the two would count it twice. */
    private final Quotas besideLeases;

    private final Quotas besideCells;
    private final Ledger allocations;

    /** @param admitted the cells that have executors of the fleet's */
    Overflow(
            Stream<Waiter> waiters,
            AllocationPlan plan,
            Stream<LeaseRequest> admitted,
            Ledger ledger,
            SharingRules rules) {
        this.rules = rules;
        this.ledger = ledger;
        allocations = ledger.withoutLeases();
        besideLeases = new Quotas(rules, ledger);
        besideCells = new Quotas(rules, allocations);
        admitted.forEach(besideCells::promise);
        waiters.forEach(waiter -> {
            boolean hasOffer = plan.offerTo(waiter.request.id()) != null && !waiter.avoidsSomeNode();
            if (hasOffer) {
                besideLeases.promise(waiter.request);
            } else if (waiter.request.isQueued() && !ledger.hasAllocationFor(waiter.request.id())) {
                line(waiter);
            }
        });
    }

    private void line(Waiter waiter) {
        if (waiter.request.enclosure().counts()) {
            nested.add(waiter);
        } else {
            order.add(new Waiter(waiter));
        }
    }

    /** @return whether any allocation was added to the ledger */
    boolean allocate(Allocator allocator) {
        int before = ledger.allocations().size();
        nested.forEach(waiter -> serve(waiter, allocator));
        order.visit(ledger::cardsWithin, waiter -> {
            serve(waiter, allocator);
            return true;
        });
        return ledger.allocations().size() > before;
    }

    private void serve(Waiter waiter, Allocator allocator) {
        allocator.propose(waiter.request, waiter.priority).ifPresent(allocation -> {
            LeaseRequest sized = waiter.request.counting(allocation.cards());
            Optional<Limit> limit = allocation.cards() == 0
                    ? Optional.empty()
                    : besideLeases.holdingBack(sized).or(() -> besideCells.holdingBack(sized));
            if (limit.isEmpty()) {
                ledger.add(allocation);
                allocations.add(allocation);
                allocator.accept();
                return;
            }
            allocator.holdBack(waiter.request, Obstacle.limitNeededByOthers(limit.get()));
            // As with leases, it keeps what is left of the limit, or smaller requests could starve it.
            if (rules.exceededBy(sized, new Ledger()).isEmpty() && !besideLeases.isUsedUp(limit.get())) {
                besideLeases.promise(limit.get(), sized);
            }
        });
    }
}
