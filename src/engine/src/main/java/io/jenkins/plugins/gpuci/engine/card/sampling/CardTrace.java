package io.jenkins.plugins.gpuci.engine.card.sampling;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import java.util.IntSummaryStatistics;

/** The readings of one card in one lease, in constant space. Times count from the lease's beginning. */
public final class CardTrace {
    /** A reading stands for the time since the one before, unless that is so long that nobody was looking. */
    static final long LONGEST_GAP_MILLIS = 3000;

    private static final long LONGEST_MEMORY_GAP_MILLIS = Sampler.COSTLY_INTERVAL_MILLIS + LONGEST_GAP_MILLIS;

    private final Card card;
    private final Timeline utilization = new Timeline();
    private final Timeline memory = new Timeline();
    private long lastUtilization;
    private long lastMemory;
    private long memoryKnownMillis;
    private long measuredMillis;
    private double busyMillis;

    CardTrace(Card card) {
        this.card = card;
    }

    void add(long offsetMillis, CardSample reading) {
        if (reading.utilization() != null) {
            long span = span(offsetMillis - lastUtilization, LONGEST_GAP_MILLIS);
            lastUtilization = Math.max(lastUtilization, offsetMillis);
            measuredMillis += span;
            busyMillis += span * reading.utilization() / 100.0;
            utilization.add(offsetMillis, reading.utilization());
        }
        if (reading.memoryMiB() != null) {
            memoryKnownMillis += span(offsetMillis - lastMemory, LONGEST_MEMORY_GAP_MILLIS);
            lastMemory = Math.max(lastMemory, offsetMillis);
            memory.add(offsetMillis, reading.memoryMiB());
        }
    }

    /** For how long its utilization is known. */
    public long measuredMillis() {
        return measuredMillis;
    }

    public long busyMillis() {
        return Math.round(busyMillis);
    }

    CardActivity activity(long heldMillis) {
        // A card that tells only of its memory does so seldom, and the time since is no gap.
        long tail = span(heldMillis - lastMemory, LONGEST_MEMORY_GAP_MILLIS);
        long covered = measuredMillis > 0 || memoryKnownMillis == 0 ? measuredMillis : memoryKnownMillis + tail;
        return new CardActivity(
                card,
                Math.min(covered, heldMillis),
                measuredMillis == 0 ? null : 100 * busyMillis / measuredMillis,
                utilization.peak(),
                memory.peak(),
                utilization.cover(heldMillis),
                utilization.until(heldMillis, step -> (int) Math.round(step.getAverage())),
                memory.until(heldMillis, IntSummaryStatistics::getMax));
    }

    private static long span(long gap, long longest) {
        return gap > longest ? CardVendor.Meter.INTERVAL_MILLIS : Math.max(gap, 0);
    }
}
