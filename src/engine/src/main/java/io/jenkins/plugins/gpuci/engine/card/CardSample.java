package io.jenkins.plugins.gpuci.engine.card;

import java.io.Serializable;
import java.util.Objects;

/**
 * One look at a card. What the driver did not tell, or what cannot be true, is null.
 *
 * @param time in milliseconds since the epoch
 * @param utilization the percentage of the last moment in which the card was working
 */
public record CardSample(String cardId, long time, Integer utilization, Integer memoryMiB) implements Serializable {
    public CardSample {
        Objects.requireNonNull(cardId);
        utilization = utilization != null && utilization >= 0 && utilization <= 100 ? utilization : null;
        memoryMiB = memoryMiB != null && memoryMiB >= 0 ? memoryMiB : null;
    }

    /** By another machine's clock. */
    public CardSample shifted(long millis) {
        return new CardSample(cardId, time + millis, utilization, memoryMiB);
    }
}
