package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.report.CtestLog;
import io.jenkins.plugins.gpuci.engine.cell.report.JunitReport;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Rewrites the report of a run of ctest to say what happened, and answers with what that means.
 *
 * @param exitCode negative if ctest was stopped
 */
public record JudgeTests(TestOptions options, int exitCode) implements Operation.OnAgent {
    private static final int NAMED_FAILURES = 3;

    /**
     * Each text is empty where it does not apply.
     *
     * @param report the pattern of the file to publish
     * @param folder where that starts, if not in the current one
     * @param failure why the step fails
     * @param doubt why the build is unstable
     */
    public record Verdict(String report, String folder, String failure, String doubt) {}

    @Override
    public Verdict perform(BuildSite site) throws IOException {
        if (site.dryRun()) {
            return new Verdict("", "", "", "");
        }
        CtestFiles files = new CtestFiles(options, site.resolve(options.build()));
        Optional<WrappedSuite> suite = TestLaunch.of(options, null, site.host(), files.build(), files.ownFolder())
                .suite();
        LaunchRecords records = suite.isPresent() ? LaunchRecords.in(files.ownFolder()) : LaunchRecords.none();
        List<TestCase> tests =
                CtestResults.of(files, exitCode).stream().map(records::explain).toList();
        if (tests.isEmpty()) {
            return withoutTests();
        }
        JunitReport.write(files.report(), files.suite(), tests);
        String name = options.name();
        String failure = failure(name, tests, exitCode, records);
        boolean sanitizing = suite.flatMap(WrappedSuite::sanitizer).isPresent();
        String doubt = failure.isEmpty() ? doubt(name, tests, site, sanitizing, records) : "";
        // A folder that reads the same as a pattern spares the library a dir block.
        return options.build().matches("[\\w-]+(/[\\w-]+)*")
                ? new Verdict(options.build() + "/" + files.reportName(), "", failure, doubt)
                : new Verdict(files.reportName(), options.build(), failure, doubt);
    }

    private static String failure(String name, List<TestCase> tests, int exitCode, LaunchRecords records) {
        List<TestCase> failed = tests.stream()
                .filter(test -> test.status() == TestCase.Status.FAILED)
                .toList();
        List<String> running = tests.stream()
                .filter(test -> test.message().equals(CtestLog.UNFINISHED))
                .map(TestCase::name)
                .toList();
        if (exitCode < 0 || !running.isEmpty()) {
            return "The tests of " + name + " were stopped. Finished: " + (tests.size() - running.size())
                    + ", of which "
                    + failed.size() + " failed. Running: " + (running.isEmpty() ? "none" : String.join(", ", running))
                    + ".";
        }
        if (failed.isEmpty()) {
            return exitCode == 0 ? "" : "Tests failed in " + name + ": ctest exited with " + exitCode + ".";
        }
        // A cell's reason is short, so a defect takes the place of the names.
        String detail = failed.stream()
                .filter(records::isDefective)
                .findFirst()
                .map(test -> ". In " + test.name() + ", compute-sanitizer reports: " + test.message())
                .orElseGet(() -> " (" + firstNames(failed) + ").");
        return "Tests failed in " + name + ": " + failed.size() + " of " + tests.size() + detail;
    }

    private static String doubt(
            String name, List<TestCase> tests, BuildSite site, boolean sanitizing, LaunchRecords records) {
        long passed = tests.stream()
                .filter(test -> test.status() == TestCase.Status.PASSED)
                .count();
        if (site.holdsCards() && passed == 0) {
            return "Every test in " + name
                    + " skipped itself, although it had a card. Check that the tests can use it.";
        }
        if (sanitizing && passed > records.sanitized()) {
            return "Some tests in " + name + " ran without compute-sanitizer, as add_test did not add them.";
        }
        return sanitizing && site.holdsCards() && !records.sawCuda()
                ? "No test in " + name + " called CUDA, so compute-sanitizer checked nothing."
                : "";
    }

    private Verdict withoutTests() {
        if (exitCode < 0) {
            return new Verdict("", "", "The tests of " + options.name() + " were stopped, and left no result.", "");
        }
        if (exitCode != 0) {
            String failure = "ctest ran no test in " + options.build() + " (exit code " + exitCode
                    + "). Check that folder and the test filters.";
            return new Verdict("", "", failure, "");
        }
        String doubt = "ctest reported no test in " + options.build()
                + ", so nothing shows that any ran. Check its arguments.";
        return new Verdict("", "", "", options.arguments().contains("--no-tests=ignore") ? "" : doubt);
    }

    private static String firstNames(List<TestCase> failed) {
        List<String> first =
                failed.stream().limit(NAMED_FAILURES).map(TestCase::name).toList();
        return String.join(", ", first) + (failed.size() > NAMED_FAILURES ? ", ..." : "");
    }
}
