package io.jenkins.plugins.gpuci.engine.card.sampling;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the readings that belong to one lease. */
public final class LeaseTrace {
    /** A driver's utilization looks back by up to this long, to the card's last holder. Shorter leases cost no sampler. */
    public static final Duration WARM_UP = Duration.ofSeconds(1);

    private final Map<String, CardTrace> cards = new LinkedHashMap<>();
    private final long asked;
    private final long began;
    private long ended = Long.MAX_VALUE;

    /** Times are in milliseconds since the epoch. */
    public LeaseTrace(List<Card> leased, long asked, long began) {
        leased.forEach(card -> cards.put(card.id(), new CardTrace(card)));
        this.asked = asked;
        this.began = began;
    }

    /** Passes over readings of other cards and other times. */
    public synchronized void add(CardSample reading) {
        CardTrace card = cards.get(reading.cardId());
        if (card != null && reading.time() >= began + WARM_UP.toMillis() && reading.time() <= ended) {
            card.add(reading.time() - began, reading);
        }
    }

    /** Readings from before this time may still arrive. */
    public synchronized void end(long time) {
        ended = Math.max(time, began);
    }

    public CardTrace of(Card card) {
        return cards.get(card.id());
    }

    /** Of a lease that has ended. */
    public synchronized LeaseActivity activity() {
        long held = ended - began;
        return new LeaseActivity(
                began,
                Math.max(0, began - asked),
                held,
                cards.values().stream().map(card -> card.activity(held)).toList());
    }
}
