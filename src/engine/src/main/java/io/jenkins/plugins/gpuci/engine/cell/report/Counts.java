package io.jenkins.plugins.gpuci.engine.cell.report;

import java.util.Collection;
import java.util.Collections;

/** How many cases ended in each way. A flaky one is not among those that passed. */
public record Counts(long passed, long failed, long skipped, long flaky) {
    public static Counts of(Collection<TestCase.Status> results) {
        return new Counts(
                Collections.frequency(results, TestCase.Status.PASSED),
                Collections.frequency(results, TestCase.Status.FAILED),
                Collections.frequency(results, TestCase.Status.SKIPPED),
                Collections.frequency(results, TestCase.Status.FLAKY));
    }

    public boolean allSkipped() {
        return skipped > 0 && passed + failed + flaky == 0;
    }

    @Override
    public String toString() {
        return passed + " passed, " + failed + " failed" + (skipped == 0 ? "" : ", " + skipped + " skipped")
                + (flaky == 0 ? "" : ", " + flaky + " flaky");
    }
}
