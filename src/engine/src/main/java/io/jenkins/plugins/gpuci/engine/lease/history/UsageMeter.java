package io.jenkins.plugins.gpuci.engine.lease.history;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.sampling.LeaseActivity;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Follows running leases. Those that share a card divide its time equally, so that an hour of it counts once. */
public final class UsageMeter {
    public record Closed(LeaseActivity activity, List<Charge> charges) {}

    private static final class Holders {
        final List<Account> accounts = new ArrayList<>();
        long dividedUntil;
    }

    private final Map<String, Account> accounts = new HashMap<>();
    private final Map<String, Holders> byCard = new HashMap<>();

    /** Charges it from a time on. Leases that share a card must be opened in the order of those times. */
    public synchronized void open(Lease lease, long since) {
        stop(lease.id(), since);
        Account account = new Account(lease, since);
        accounts.put(lease.id(), account);
        lease.cards().forEach(card -> divide(card, since).accounts.add(account));
    }

    /** For a lease in an allocation, which is itself charged for holding the cards. */
    public synchronized void openForReadings(Lease lease, long since) {
        open(lease, since);
        accounts.get(lease.id()).readingsOnly = true;
    }

    /** Adds its cards to those to sample, and says whether it is still running. */
    public synchronized boolean watch(String id) {
        Optional<Account> account = running(id);
        account.ifPresent(found -> found.watched = true);
        return account.isPresent();
    }

    public synchronized boolean wasWatched(String id) {
        return accounts.containsKey(id) && accounts.get(id).watched;
    }

    public synchronized List<Card> cardsToSample(String node) {
        return on(node).filter(account -> account.watched && account.isRunning())
                .flatMap(account -> account.lease.cards().stream())
                .distinct()
                .toList();
    }

    public synchronized void record(String node, List<CardSample> readings) {
        on(node).forEach(account -> readings.forEach(account.trace::add));
    }

    /** What a running lease has used since it was last charged. */
    public synchronized List<Charge> charge(String id, long now) {
        return running(id)
                .map(account -> {
                    account.lease.cards().forEach(card -> divide(card, now));
                    return account.charge(now);
                })
                .orElse(List.of());
    }

    /**
     * Ends a lease's time on its cards.
     *
     * @return what closes its account once its last readings are in, or empty if it was not running
     */
    public synchronized Optional<Supplier<Closed>> stop(String id, long now) {
        return running(id).map(account -> {
            account.lease.cards().forEach(card -> divide(card, now).accounts.remove(account));
            account.lease
                    .cards()
                    .forEach(card -> byCard.computeIfPresent(
                            card.id(), (key, holders) -> holders.accounts.isEmpty() ? null : holders));
            account.stop(now);
            return () -> close(account, now);
        });
    }

    private synchronized Closed close(Account account, long stopped) {
        accounts.remove(account.lease.id(), account);
        return new Closed(account.trace.activity(), account.charge(stopped));
    }

    private Holders divide(Card card, long now) {
        Holders holders = byCard.computeIfAbsent(card.id(), id -> new Holders());
        double elapsed = Math.max(0, now - holders.dividedUntil);
        holders.accounts.forEach(account -> account.owe(card, elapsed / holders.accounts.size()));
        holders.dividedUntil = now;
        return holders;
    }

    private Optional<Account> running(String id) {
        return Optional.ofNullable(accounts.get(id)).filter(Account::isRunning);
    }

    private Stream<Account> on(String node) {
        return accounts.values().stream().filter(account -> account.lease.node().equals(node));
    }
}
