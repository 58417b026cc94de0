package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What administrators allow the builds within folders and jobs, by their full names in any case. */
public record SharingRules(Map<String, Integer> maxCards, Map<String, Integer> priorities) {
    public static final SharingRules NONE = new SharingRules(Map.of(), Map.of());

    record Limit(String path, int cards) {
        @Override
        public String toString() {
            return "the rule for " + path + " allows " + cards + (cards == 1 ? " card" : " cards");
        }
    }

    public SharingRules {
        maxCards = inAnyCase(maxCards);
        priorities = inAnyCase(priorities);
    }

    private static Map<String, Integer> inAnyCase(Map<String, Integer> byPath) {
        Map<String, Integer> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        copy.putAll(byPath);
        return Collections.unmodifiableMap(copy);
    }

    /** The nearest rule that has one counts. */
    int priorityOf(LeaseRequest request) {
        int priority = 0;
        for (String path : Owners.paths(request.owner())) {
            priority = priorities.getOrDefault(path, priority);
        }
        return priority;
    }

    /** Every one of them counts, but only once. */
    List<Limit> limitsOn(LeaseRequest request, Ledger held) {
        return maxCards.isEmpty() || held.covers(request)
                ? List.of()
                : Owners.paths(request.owner()).stream()
                        .filter(maxCards::containsKey)
                        .map(path -> new Limit(path, maxCards.get(path)))
                        .toList();
    }

    /** A limit that a request would pass, beside the leases in a ledger. */
    Optional<Limit> exceededBy(LeaseRequest request, Ledger held) {
        return limitsOn(request, held).stream()
                .filter(limit -> held.cardsWithin(limit.path()) + request.need().count() > limit.cards())
                .findFirst();
    }

    /** Why no wait can help, if the leases in a ledger cannot end before the request is served. */
    Optional<GpuCiException> refusalOf(LeaseRequest request, Ledger pinned) {
        return exceededBy(request, pinned)
                .map(limit -> new GpuCiException("Asked for " + request.need() + ", but " + limit
                        + (request.need().count() > limit.cards()
                                ? "; ask for fewer, or ask an administrator for more"
                                : ", and blocks that are themselves waiting hold " + pinned.cardsWithin(limit.path())
                                        + "; ask for all the cards at once")));
    }
}
