package io.jenkins.plugins.gpuci.engine.lease.history;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.sampling.CardTrace;
import io.jenkins.plugins.gpuci.engine.card.sampling.LeaseTrace;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one lease has used since it was last charged. */
final class Account {
    final Lease lease;
    final LeaseTrace trace;
    boolean watched;
    boolean readingsOnly;

    private final Map<String, Double> owedMillis = new HashMap<>();
    private final Map<String, CardTime> chargedReadings = new HashMap<>();
    private long chargedUntil;
    private Long stopped;

    Account(Lease lease, long opened) {
        this.lease = lease;
        this.trace = new LeaseTrace(lease.cards(), lease.asked(), lease.began());
        this.chargedUntil = opened;
    }

    boolean isRunning() {
        return stopped == null;
    }

    void stop(long now) {
        stopped = now;
        trace.end(now);
    }

    void owe(Card card, double millis) {
        owedMillis.merge(card.id(), millis, Double::sum);
    }

    /** Readings are of the whole card, so a lease gets the same share of them as of the card's time. */
    List<Charge> charge(long now) {
        long from = chargedUntil;
        long to = isRunning() ? now : stopped;
        List<Charge> charges = new ArrayList<>();
        for (Card card : lease.cards()) {
            double held = owedMillis.getOrDefault(card.id(), 0.0);
            CardTrace read = trace.of(card);
            CardTime before = chargedReadings.getOrDefault(card.id(), CardTime.NONE);
            chargedReadings.put(card.id(), new CardTime(0, read.measuredMillis(), read.busyMillis()));
            long whole = Math.max(to - from, 1);
            CardTime time = new CardTime(
                    readingsOnly ? 0 : whole,
                    read.measuredMillis() - before.measured(),
                    read.busyMillis() - before.busy());
            charges.add(new Charge(from, to, card.displayName(), time.times(held / whole)));
        }
        owedMillis.clear();
        chargedUntil = to;
        return charges;
    }
}
