package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.Run;
import hudson.tasks.junit.CaseResult;
import hudson.tasks.junit.TestResultAction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The tests that a cell has published, failures first. */
@Restricted(NoExternalUse.class)
public record CellTests(List<CaseResult> failed, List<CaseResult> skipped, List<CaseResult> passed) {
    public static CellTests of(Run<?, ?> run, CellSummary.Entry entry) throws IOException {
        CellTests tests = new CellTests(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        TestResultAction action = run.getAction(TestResultAction.class);
        String stage = action == null ? null : CellGraph.of(run, entry).stage().orElse(null);
        if (stage != null) {
            // The junit step adds to the result under the build's lock. Its getResultForPipelineBlock would alter the
            // suites.
            synchronized (run) {
                action.getResult().getSuites().stream()
                        .filter(suite -> suite.getEnclosingBlocks().contains(stage))
                        .flatMap(suite -> suite.getCases().stream())
                        .forEach(test -> (test.isSkipped()
                                        ? tests.skipped
                                        : test.isPassed() ? tests.passed : tests.failed)
                                .add(test));
            }
        }
        return tests;
    }

    public int total() {
        return failed.size() + skipped.size() + passed.size();
    }

    public List<CaseResult> first(int most) {
        return Stream.of(failed, skipped, passed)
                .flatMap(List::stream)
                .limit(most)
                .toList();
    }

    /** Such as "1 failed, 700 passed". */
    public String counts() {
        return Stream.of(failed.size() + " failed", passed.size() + " passed", skipped.size() + " skipped")
                .filter(count -> !count.startsWith("0"))
                .collect(Collectors.joining(", "));
    }
}
