package io.jenkins.plugins.gpuci.engine.history;

import java.util.List;

/** A period's sums, and its course from the first step to the last. */
public record Report(Period period, Sums sums, List<Step> steps) {
    /** @param start in milliseconds since the epoch */
    public record Step(long start, long available, CardTime time) {}
}
