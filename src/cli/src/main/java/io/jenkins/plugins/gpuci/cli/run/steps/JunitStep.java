package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.KeptWorkspace;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.cli.run.build.TestTally.TestResult;
import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.engine.cell.report.JunitReport;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code junit}: reads test reports for the summary. A failed test makes the build unstable, as on Jenkins. */
record JunitStep(Build build) {
    void addTo(Steps steps) {
        steps.add(
                "junit",
                this::publish,
                "testResults",
                "allowEmptyResults",
                "skipPublishingChecks",
                "skipMarkingBuildUnstable");
    }

    /** Those that this build wrote. */
    List<Path> reports(Path directory, String patterns) throws IOException {
        List<Path> reports = new ArrayList<>();
        for (String name : build.request().dryRun() ? List.<String>of() : FileSets.match(directory, patterns, "")) {
            Path report = directory.resolve(name);
            Optional<KeptWorkspace> kept = build.folder().kept(report);
            if (kept.isEmpty() || !kept.get().isLeftOver(report)) {
                reports.add(report);
            }
        }
        return reports;
    }

    /** Returns the counts, under the names of Jenkins's summary. */
    private Map<String, Long> publish(Call call) throws IOException {
        Path directory = Steps.directory(build, call);
        if (build.request().dryRun()) {
            return counts(List.of());
        }
        List<TestResult> results = new ArrayList<>();
        for (Path report : reports(directory, call.text("testResults"))) {
            JunitReport.read(report)
                    .forEach(test -> results.add(new TestResult(report, test.className(), test.name(), test.status())));
        }
        if (results.isEmpty() && !call.flag("allowEmptyResults")) {
            throw new StepFailure("junit found no test results in " + call.text("testResults"));
        }
        build.tests().published().addAll(results);
        long failed = count(results, TestCase.Status.FAILED);
        if (failed > 0) {
            build.scope().stage().warn(BuildResult.UNSTABLE, failed + " tests failed");
            build.root().worsen(call.flag("skipMarkingBuildUnstable") ? BuildResult.SUCCESS : BuildResult.UNSTABLE);
        }
        return counts(results);
    }

    private static Map<String, Long> counts(List<TestResult> results) {
        return Map.of(
                "totalCount",
                (long) results.size(),
                "passCount",
                count(results, TestCase.Status.PASSED) + count(results, TestCase.Status.FLAKY),
                "failCount",
                count(results, TestCase.Status.FAILED),
                "skipCount",
                count(results, TestCase.Status.SKIPPED));
    }

    private static long count(List<TestResult> results, TestCase.Status status) {
        return results.stream().filter(result -> result.status() == status).count();
    }
}
