package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.KeptWorkspace;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.cli.run.build.TestTally.TestResult;
import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.engine.cell.report.Counts;
import io.jenkins.plugins.gpuci.engine.cell.report.JunitReport;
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
        for (String name : FileSets.match(directory, patterns, "")) {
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
            return summary(Counts.of(List.of()));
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
        Counts counts = Counts.of(results.stream().map(TestResult::status).toList());
        if (counts.failed() > 0) {
            build.scope().stage().warn(BuildResult.UNSTABLE, counts.failed() + " tests failed");
            build.root().worsen(call.flag("skipMarkingBuildUnstable") ? BuildResult.SUCCESS : BuildResult.UNSTABLE);
        }
        return summary(counts);
    }

    private static Map<String, Long> summary(Counts counts) {
        long passed = counts.passed() + counts.flaky();
        return Map.of(
                "totalCount",
                passed + counts.failed() + counts.skipped(),
                "passCount",
                passed,
                "failCount",
                counts.failed(),
                "skipCount",
                counts.skipped());
    }
}
