package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.report.CtestRuns;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import io.jenkins.plugins.gpuci.engine.cell.suite.LaunchRecords;
import io.jenkins.plugins.gpuci.engine.cell.suite.Sanitizer;
import io.jenkins.plugins.gpuci.engine.cell.suite.SuitePlan;
import io.jenkins.plugins.gpuci.engine.cell.suite.SuiteResults;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import io.jenkins.plugins.gpuci.engine.cell.suite.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites the report of a run of ctest to say what happened, and answers with what that means.
 *
 * @param exitCode negative if ctest was stopped
 */
public record JudgeCtest(TestOptions options, SuitePlan.Begun begun, int exitCode) implements Operation.OnAgent {
    @Override
    public Verdict perform(BuildSite site) throws IOException, InterruptedException {
        if (site.dryRun()) {
            return Verdict.NOTHING;
        }
        CtestFiles files = new CtestFiles(options, site.resolve(options.build()));
        LaunchRecords records = LaunchRecords.in(files.ownFolder());
        List<TestCase> tests =
                CtestResults.of(files, exitCode).stream().map(records::explain).toList();
        if (tests.isEmpty()) {
            return withoutTests();
        }
        CtestRuns runs = CtestResults.runsIn(Path.of(begun.folder()), files, exitCode);
        List<TestCase> cases = new ArrayList<>();
        tests.forEach(test -> cases.addAll(runs.resultsOf(test, records.isDefective(test))));
        return new SuiteResults(options, "ctest", cases, exitCode, records)
                .judge(site, begun, options.build(), files.reportName(), missedTheSanitizer(tests, records));
    }

    private String missedTheSanitizer(List<TestCase> tests, LaunchRecords records) throws GpuCiException {
        long passed = tests.stream()
                .filter(test -> test.status() == TestCase.Status.PASSED)
                .count();
        return Sanitizer.toolNamed(options.sanitize()).isPresent() && passed > records.sanitized()
                ? "Some tests in " + options.name() + " ran without compute-sanitizer, as add_test did not add them."
                : "";
    }

    private Verdict withoutTests() {
        if (exitCode < 0) {
            return Verdict.stoppedWithoutResults(options.name());
        }
        if (exitCode != 0) {
            String failure = "ctest ran no test in " + options.build() + " (exit code " + exitCode
                    + "). Check that the project's tests are switched on, and the test filters."
                    + " If it has no tests, give gpuPipeline test: false.";
            return Verdict.withoutTests(failure, "");
        }
        String doubt = "ctest reported no test in " + options.build()
                + ", so nothing shows that any ran. Check its arguments.";
        return Verdict.withoutTests("", options.arguments().contains("--no-tests=ignore") ? "" : doubt);
    }
}
