package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.lease.SharingRules.Limit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How much of each rule's limit is left, as a plan goes down the line. */
final class Quotas {
    private final SharingRules rules;
    private final Ledger ledger;
    private final Map<Limit, Integer> promised = new HashMap<>();

    Quotas(SharingRules rules, Ledger ledger) {
        this.rules = rules;
        this.ledger = ledger;
    }

    List<Limit> limitsOn(LeaseRequest request) {
        return rules.limitsOn(request, ledger);
    }

    Optional<Limit> holdingBack(LeaseRequest request) {
        for (Limit limit : limitsOn(request)) {
            if (taken(limit) + request.need().count() > limit.cards()) {
                return Optional.of(limit);
            }
        }
        return Optional.empty();
    }

    /** All that it asked for, even while it keeps only some, or smaller requests would use up the rest. */
    void promise(LeaseRequest request) {
        limitsOn(request).forEach(limit -> promise(limit, request));
    }

    /** Keeps what is left of one limit from those behind a request that it holds back. */
    void promise(Limit limit, LeaseRequest request) {
        promised.merge(limit, request.need().count(), Integer::sum);
    }

    boolean isUsedUp(Limit limit) {
        return taken(limit) >= limit.cards();
    }

    private int taken(Limit limit) {
        return ledger.cardsWithin(limit.path()) + promised.getOrDefault(limit, 0);
    }
}
