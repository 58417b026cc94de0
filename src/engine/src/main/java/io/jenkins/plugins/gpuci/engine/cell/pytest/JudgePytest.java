package io.jenkins.plugins.gpuci.engine.cell.pytest;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import io.jenkins.plugins.gpuci.engine.cell.suite.LaunchRecords;
import io.jenkins.plugins.gpuci.engine.cell.suite.SuitePlan;
import io.jenkins.plugins.gpuci.engine.cell.suite.SuiteResults;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import io.jenkins.plugins.gpuci.engine.cell.suite.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Asks for another round of pytest, or writes the report of them all. A new process gives a retry a fair chance, since
 * after most of CUDA's errors every later call fails too.
 *
 * @param round the one that has just ended, from 1
 * @param exitCode negative if pytest was stopped
 */
public record JudgePytest(TestOptions options, SuitePlan.Begun begun, int round, int exitCode)
        implements Operation.OnAgent {
    /** Not one of pytest's own, which a project's hooks use for failures that no retry mends. */
    static final int ONLY_TESTS_FAILED = 75;

    private static final int TESTS_FAILED = 1;
    private static final int NO_TESTS = 5;

    /** Beyond the retries. If every test crashes, each would otherwise cost a start of Python. */
    private static final int MOST_RESTARTS = 20;

    @Override
    public Verdict perform(BuildSite site) throws IOException, InterruptedException {
        if (site.dryRun()) {
            return Verdict.NOTHING;
        }
        Path folder = Path.of(begun.folder());
        Rounds rounds = new Rounds(folder, options);
        for (int number = 1; number <= round; number++) {
            rounds.readOneMore(number == round && exitCode < 0);
        }
        LaunchRecords records = LaunchRecords.in(folder);
        Optional<TestCase> defect = records.failureOf(PlanPytest.RUNNER);
        boolean unfinished =
                exitCode >= 0 && (rounds.crashed() || (exitCode == ONLY_TESTS_FAILED && rounds.haveRetriesLeft()));
        if (unfinished && defect.isEmpty() && round <= options.testRetries() + MOST_RESTARTS) {
            site.write(rounds.next(round < MOST_RESTARTS));
            site.log().accept("Starting pytest again, for the tests that have not run or may be retried.");
            return Verdict.AGAIN;
        }
        List<TestCase> tests = rounds.results();
        defect.ifPresent(tests::add);
        boolean collectedNone = exitCode == NO_TESTS && round == 1 && defect.isEmpty();
        if (tests.isEmpty() || collectedNone) {
            return exitCode < 0
                    ? Verdict.stoppedWithoutResults(options.name())
                    : Verdict.withoutTests(noTestRan(tests), "");
        }
        // After a crash in the last test, the next round has nothing to do.
        int status = exitCode == NO_TESTS && round > 1 ? 0 : exitCode == ONLY_TESTS_FAILED ? TESTS_FAILED : exitCode;
        return new SuiteResults(options, PlanPytest.RUNNER, tests, status, records)
                .judge(site, begun, folder.toString(), "report.xml", "");
    }

    /** @param skipped the modules that skipped themselves as they were imported */
    private String noTestRan(List<TestCase> skipped) {
        return "pytest ran no test in " + options.name() + " (exit code " + exitCode + "). "
                + skipped.stream()
                        .findFirst()
                        .map(module -> module.name() + ": " + module.message())
                        .orElse("Check its arguments, and what it printed.");
    }
}
