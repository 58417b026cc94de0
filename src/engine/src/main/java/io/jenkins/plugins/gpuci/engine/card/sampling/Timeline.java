package io.jenkins.plugins.gpuci.engine.card.sampling;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Function;

/** A figure over the life of a lease, in a bounded number of steps: whenever they run out, their length doubles. */
final class Timeline {
    private static final int STEPS = 120;

    private final IntSummaryStatistics[] steps = new IntSummaryStatistics[STEPS];
    private long stepMillis = 1000;

    Timeline() {
        Arrays.setAll(steps, step -> new IntSummaryStatistics());
    }

    void add(long offsetMillis, int value) {
        cover(offsetMillis);
        steps[(int) (offsetMillis / stepMillis)].accept(value);
    }

    /** @return the length of a step, which is the same for all timelines that cover so long a time */
    long cover(long offsetMillis) {
        while (offsetMillis / stepMillis >= STEPS) {
            for (int step = 0; step < STEPS; step++) {
                IntSummaryStatistics pair = new IntSummaryStatistics();
                if (step < STEPS / 2) {
                    pair.combine(steps[2 * step]);
                    pair.combine(steps[2 * step + 1]);
                }
                steps[step] = pair;
            }
            stepMillis *= 2;
        }
        return stepMillis;
    }

    /** A figure for each step up to that time, which is null for a step with no reading. */
    List<Integer> until(long offsetMillis, Function<IntSummaryStatistics, Integer> figure) {
        long count = offsetMillis / cover(offsetMillis) + 1;
        return Arrays.stream(steps)
                .limit(count)
                .map(step -> step.getCount() == 0 ? null : figure.apply(step))
                .toList();
    }

    /** Null if there has been no reading. */
    Integer peak() {
        return Arrays.stream(steps)
                .filter(step -> step.getCount() > 0)
                .map(IntSummaryStatistics::getMax)
                .max(Integer::compare)
                .orElse(null);
    }
}
