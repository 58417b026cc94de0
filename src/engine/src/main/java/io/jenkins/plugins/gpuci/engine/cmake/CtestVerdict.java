package io.jenkins.plugins.gpuci.engine.cmake;

import io.jenkins.plugins.gpuci.engine.report.JunitReport;
import io.jenkins.plugins.gpuci.engine.report.MemcheckReport;
import io.jenkins.plugins.gpuci.engine.report.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a run of ctest means. Each text is empty where it does not apply.
 *
 * @param report the file to publish, in the build folder
 * @param failure why the step fails
 * @param doubt why the build is unstable
 */
public record CtestVerdict(String report, String failure, String doubt) {
    private static final int NAMED_FAILURES = 3;

    /** Rewrites the run's report to say what happened. Doing so twice changes nothing more. */
    public static CtestVerdict of(Map<?, ?> options, int exitCode, BuildSite site) throws IOException {
        CtestRun run = CtestRun.of(options, site);
        List<TestCase> tests = results(run);
        if (tests.isEmpty()) {
            return withoutTests(run.options(), exitCode);
        }
        JunitReport.write(run.report(), run.suite(), tests);
        String name = run.options().name();
        List<String> failed = tests.stream()
                .filter(test -> test.status() == TestCase.Status.FAILED)
                .map(TestCase::name)
                .toList();
        if (!failed.isEmpty() || exitCode != 0) {
            String which = failed.isEmpty() ? "ctest exited with " + exitCode : listed(failed, tests.size());
            return new CtestVerdict(run.reportName(), "Tests failed in " + name + ": " + which + ".", "");
        }
        boolean idle = site.holdsCards() && tests.stream().allMatch(test -> test.status() == TestCase.Status.SKIPPED);
        return new CtestVerdict(
                run.reportName(),
                "",
                idle
                        ? "Every test in " + name
                                + " skipped itself, although it had a card. Check that the tests can use it."
                        : "");
    }

    public Map<String, Object> toMap() {
        return LibraryValues.write(this);
    }

    private static List<TestCase> results(CtestRun run) throws IOException {
        Optional<Path> memcheck = run.memcheckReport();
        if (memcheck.isPresent()) {
            return MemcheckReport.read(memcheck.get());
        }
        return run.report().toFile().length() > 0
                ? JunitReport.read(run.report()).stream()
                        .map(CtestVerdict::truthful)
                        .toList()
                : List.of();
    }

    /** ctest writes a test that could not start as skipped, and older releases give no reason for a failure. */
    private static TestCase truthful(TestCase test) {
        if (test.status() == TestCase.Status.SKIPPED && !test.message().matches("SKIP_.*|Disabled")) {
            return test.as(TestCase.Status.FAILED, test.message());
        }
        return test.status() == TestCase.Status.FAILED && test.message().isEmpty()
                ? test.as(TestCase.Status.FAILED, "Failed or timed out; see its output")
                : test;
    }

    private static CtestVerdict withoutTests(TestOptions options, int exitCode) {
        if (exitCode != 0) {
            return new CtestVerdict(
                    "",
                    "ctest ran no test in " + options.build() + " (exit code " + exitCode
                            + "). Check that folder and the test filters.",
                    "");
        }
        return new CtestVerdict(
                "",
                "",
                options.arguments().contains("--no-tests=ignore")
                        ? ""
                        : "ctest reported no test in " + options.build()
                                + ", so nothing shows that any ran. Check its arguments.");
    }

    private static String listed(List<String> failed, int all) {
        String first = String.join(", ", failed.subList(0, Math.min(NAMED_FAILURES, failed.size())));
        return failed.size() + " of " + all + " (" + first + (failed.size() > NAMED_FAILURES ? ", ...)" : ")");
    }
}
