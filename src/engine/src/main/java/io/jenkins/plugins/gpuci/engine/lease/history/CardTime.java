package io.jenkins.plugins.gpuci.engine.lease.history;

/**
 * Time on cards, in milliseconds times cards.
 *
 * @param measured the part of {@code held} whose utilization is known
 * @param busy the part of {@code measured} in which the cards were working
 */
public record CardTime(long held, long measured, long busy) {
    public static final CardTime NONE = new CardTime(0, 0, 0);

    public CardTime {
        if (held < 0 || measured < 0 || busy < 0) {
            throw new IllegalArgumentException("A time on cards is negative");
        }
    }

    public CardTime plus(CardTime other) {
        return new CardTime(held + other.held, measured + other.measured, busy + other.busy);
    }

    CardTime times(double share) {
        return new CardTime(Math.round(held * share), Math.round(measured * share), Math.round(busy * share));
    }
}
