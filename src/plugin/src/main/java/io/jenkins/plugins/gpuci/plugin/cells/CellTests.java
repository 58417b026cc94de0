package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.Run;
import hudson.tasks.junit.CaseResult;
import hudson.tasks.junit.SuiteResult;
import hudson.tasks.junit.TestResultAction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The tests that a cell has published in its last try, failures first. */
@Restricted(NoExternalUse.class)
public record CellTests(List<CaseResult> failed, List<CaseResult> skipped, List<CaseResult> passed) {
    private static final int MOST_NAMED = 40;
    private static final int LONGEST_NAME = 200;

    public static CellTests of(Run<?, ?> run, CellSummary.Entry entry) throws IOException {
        CellTests tests = new CellTests(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        TestResultAction action = run.getAction(TestResultAction.class);
        if (action == null) {
            return tests;
        }
        CellGraph steps = CellGraph.of(run, entry);
        Optional<String> stage = steps.stage();
        List<SuiteResult> suites;
        // The junit step adds to the result under the build's lock. Its getResultForPipelineBlock would alter the
        // suites.
        synchronized (run) {
            suites = action.getResult().getSuites().stream()
                    .filter(suite ->
                            stage.filter(suite.getEnclosingBlocks()::contains).isPresent())
                    .toList();
        }
        for (SuiteResult suite : suites) {
            if (!steps.isInside(suite.getNodeId(), entry.lostTries())) {
                suite.getCases().forEach(tests::add);
            }
        }
        return tests;
    }

    private void add(CaseResult test) {
        (test.isSkipped() ? skipped : test.isPassed() ? passed : failed).add(test);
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

    /** Masked before they are cut short, which could leave the start of a secret. */
    List<String> firstFailedNames(CellSecrets secrets) throws IOException, InterruptedException {
        List<String> names = new ArrayList<>();
        for (CaseResult test : failed.subList(0, Math.min(MOST_NAMED, failed.size()))) {
            names.add(StringUtils.abbreviate(secrets.mask(test.getFullName()), LONGEST_NAME));
        }
        return names;
    }

    /** Such as "1 failed, 700 passed". */
    public String counts() {
        return Stream.of(failed.size() + " failed", passed.size() + " passed", skipped.size() + " skipped")
                .filter(count -> !count.startsWith("0"))
                .collect(Collectors.joining(", "));
    }
}
