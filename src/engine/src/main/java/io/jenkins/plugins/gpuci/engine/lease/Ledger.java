package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Card;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Who holds which card. Cards are known by their own id, so two agents on one host cannot both hand one out. */
final class Ledger {
    private final Map<String, Lease> leases = new LinkedHashMap<>();
    private final Map<String, List<Lease>> holdersByCard = new HashMap<>();
    private final Map<String, Integer> cardsByPath = new HashMap<>();
    private final Set<String> counted = new HashSet<>();

    /** By agent. Concurrent, since the queue asks about every node without the scheduler's lock. */
    private final Map<String, Allocation> allocations = new ConcurrentHashMap<>();

    private final Ledger base;

    Ledger() {
        this(null);
    }

    private Ledger(Ledger base) {
        this.base = base;
    }

    /** A ledger for trying leases out, which counts this one's holders and leaves it unchanged. */
    Ledger copy() {
        return new Ledger(this);
    }

    Ledger withoutLeases() {
        Ledger bare = new Ledger();
        allocations.values().forEach(bare::add);
        return bare;
    }

    /** Only the leases that cannot end while these wait. */
    Ledger pinnedBy(Collection<Waiter> waiters) {
        Ledger pinned = new Ledger();
        waiters.stream()
                .flatMap(waiter -> waiter.request.enclosure().leases().stream())
                .flatMap(id -> find(id).stream())
                .forEach(pinned::add);
        return pinned;
    }

    /** Replaces the lease that has its id, if any. */
    void add(Lease lease) {
        remove(lease.id());
        leases.put(lease.id(), lease);
        if (lease.state() != LeaseState.ENDED && allocationOn(lease.node()).isEmpty()) {
            counted.add(lease.id());
            count(lease.owner(), lease.cards().size());
        }
        lease.cards().forEach(card -> holdersByCard
                .computeIfAbsent(card.id(), id -> new ArrayList<>())
                .add(lease));
    }

    Optional<Lease> remove(String id) {
        Optional<Lease> removed = Optional.ofNullable(leases.remove(id));
        removed.ifPresent(lease -> lease.cards()
                .forEach(card -> holdersByCard.computeIfPresent(card.id(), (cardId, holders) -> {
                    holders.remove(lease);
                    return holders.isEmpty() ? null : holders;
                })));
        removed.filter(lease -> counted.remove(id))
                .ifPresent(lease -> count(lease.owner(), -lease.cards().size()));
        return removed;
    }

    Optional<Lease> find(String id) {
        return Optional.ofNullable(leases.get(id));
    }

    List<Lease> leases() {
        return List.copyOf(leases.values());
    }

    /** Replaces the allocation that has its agent, if any. */
    void add(Allocation allocation) {
        Optional.ofNullable(allocations.put(allocation.agent(), allocation))
                .ifPresent(before -> count(before.owner(), -before.cards()));
        count(allocation.owner(), allocation.cards());
        leases().stream()
                .filter(lease -> lease.node().equals(allocation.agent()))
                .forEach(this::add);
    }

    void removeAllocation(String agent) {
        Optional.ofNullable(allocations.remove(agent)).ifPresent(gone -> count(gone.owner(), -gone.cards()));
    }

    Optional<Allocation> allocationOn(String agent) {
        return base == null ? Optional.ofNullable(allocations.get(agent)) : base.allocationOn(agent);
    }

    boolean hasAllocationFor(String request) {
        return allocations.values().stream()
                .anyMatch(allocation -> allocation.request().equals(request));
    }

    /** Whether a request is for cards that count already. */
    boolean covers(LeaseRequest request) {
        return request.placement().soleNode().flatMap(this::allocationOn).isPresent();
    }

    List<Allocation> allocations() {
        return List.copyOf(allocations.values());
    }

    /** How many cards the builds in a folder or job hold. A shared card counts for each of its holders. */
    int cardsWithin(String path) {
        return cardsByPath.getOrDefault(path, 0) + (base == null ? 0 : base.cardsWithin(path));
    }

    private void count(String owner, int cards) {
        for (String path : Owners.paths(owner)) {
            cardsByPath.merge(path, cards, (held, change) -> held + change == 0 ? null : held + change);
        }
    }

    int load(Card card) {
        return holders(card).size() + (base == null ? 0 : base.load(card));
    }

    boolean hasRoom(Card card, int sharing) {
        return load(card) < limit(card, sharing);
    }

    /** Where two agents on one host share differently, the stricter holder has its way. */
    private int limit(Card card, int sharing) {
        int limit = base == null ? sharing : base.limit(card, sharing);
        for (Lease holder : holders(card)) {
            limit = Math.min(limit, holder.sharing());
        }
        return limit;
    }

    List<Lease> holders(Card card) {
        return holdersByCard.getOrDefault(card.id(), List.of());
    }
}
