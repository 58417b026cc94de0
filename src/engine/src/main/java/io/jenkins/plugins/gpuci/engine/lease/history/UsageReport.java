package io.jenkins.plugins.gpuci.engine.lease.history;

import java.util.List;

/** A period's sums, and its course from the first step to the last. */
public record UsageReport(Period period, Sums sums, List<Interval> steps) {
    /** @param start in milliseconds since the epoch */
    public record Interval(long start, long available, CardTime time) {}
}
