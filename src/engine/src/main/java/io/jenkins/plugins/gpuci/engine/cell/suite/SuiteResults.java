package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.card.watch.CardWatches;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.report.Counts;
import io.jenkins.plugins.gpuci.engine.cell.report.JunitReport;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The results of a suite that reported some.
 *
 * @param runner the program, such as {@code ctest}
 * @param exitCode its own, or negative if it was stopped
 */
public record SuiteResults(
        TestOptions options, String runner, List<TestCase> tests, int exitCode, LaunchRecords records) {
    private static final int NAMED_TESTS = 3;
    private static final Pattern BARE_FILE = Pattern.compile(" at ([\\w.+-]+\\.\\w+):(?=\\d)");

    /**
     * Writes the report that Jenkins is to publish.
     *
     * @param folder the report's, as the build would name it
     * @param doubt one that the runner's own files raise, or empty
     */
    public Verdict judge(BuildSite site, SuitePlan.Begun begun, String folder, String file, String doubt)
            throws IOException, InterruptedException {
        JunitReport.write(site.resolve(folder).resolve(file), options.suite(), tests);
        List<TestCase> flaky = with(TestCase.Status.FLAKY);
        if (!flaky.isEmpty()) {
            site.log().accept("Flaky in " + options.name() + ": " + firstNames(flaky) + ".");
        }
        Verdict.Observed observed = new Verdict.Observed(
                options.name(),
                options.build(),
                CardWatches.use(site.host().environment(), begun.time()),
                Counts.of(tests.stream().map(TestCase::status).toList()),
                options.requireGpuUse() && site.holdsCards());
        String failure = withWholePaths(failure(), site);
        String doubted = !failure.isEmpty() ? "" : doubt.isEmpty() ? sanitizedNothing(site, observed.counts()) : doubt;
        // A folder that reads the same as a pattern spares the library a dir block.
        return folder.matches("[\\w-]+(/[\\w-]+)*")
                ? new Verdict(folder + "/" + file, "", failure, doubted, observed, false)
                : new Verdict(file, folder, failure, doubted, observed, false);
    }

    private String failure() {
        String name = options.name();
        List<TestCase> failed = with(TestCase.Status.FAILED);
        List<String> running = tests.stream()
                .filter(test -> test.message().equals(TestCase.UNFINISHED))
                .map(TestCase::name)
                .toList();
        if (exitCode < 0 || !running.isEmpty()) {
            return "The tests of " + name + " were stopped. Finished: " + (tests.size() - running.size())
                    + ", of which " + failed.size() + " failed. Running: "
                    + (running.isEmpty() ? "none" : String.join(", ", running)) + ".";
        }
        if (failed.isEmpty()) {
            return exitCode == 0 ? "" : "Tests failed in " + name + ": " + runner + " exited with " + exitCode + ".";
        }
        // A cell's reason is short, so a defect takes the place of the names.
        String detail = failed.stream()
                .filter(records::isDefective)
                .findFirst()
                .map(test -> ". In " + test.name() + ", compute-sanitizer reports: " + test.message())
                .orElseGet(() -> " (" + firstNames(failed) + ").");
        return "Tests failed in " + name + ": " + failed.size() + " of " + tests.size() + detail;
    }

    /** compute-sanitizer gives a file's name without its folder. */
    private static String withWholePaths(String failure, BuildSite site) throws IOException {
        String whole = failure;
        for (MatchResult place : BARE_FILE.matcher(failure).results().toList()) {
            List<Path> files = site.reports().matching("**/" + place.group(1));
            if (files.size() == 1) {
                String path = site.directory().relativize(files.get(0)).toString();
                whole = whole.replace(place.group(), " at " + path + ":");
            }
        }
        return whole;
    }

    private String sanitizedNothing(BuildSite site, Counts counts) {
        return records.sanitized() > 0 && site.holdsCards() && !records.sawCuda() && !counts.allSkipped()
                ? "No test in " + options.name() + " called CUDA, so compute-sanitizer checked nothing."
                : "";
    }

    private List<TestCase> with(TestCase.Status status) {
        return tests.stream().filter(test -> test.status() == status).toList();
    }

    private static String firstNames(List<TestCase> some) {
        List<String> first =
                some.stream().limit(NAMED_TESTS).map(TestCase::name).toList();
        return String.join(", ", first) + (some.size() > NAMED_TESTS ? ", ..." : "");
    }
}
