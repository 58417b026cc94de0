package io.jenkins.plugins.gpuci.engine.cell.evidence;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.report.Counts;
import io.jenkins.plugins.gpuci.engine.cell.report.JunitReport;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Counts the cases in a project's own reports, or answers null. Jenkins's counts have GoogleTest's disabled ones as passed. */
public record CountCases(String patterns) implements Operation.OnAgent {
    @Override
    public Counts perform(BuildSite site) throws IOException {
        if (site.dryRun()) {
            return null;
        }
        List<TestCase.Status> results = new ArrayList<>();
        for (Path report : site.reports().matching(patterns)) {
            try {
                JunitReport.read(report).forEach(test -> results.add(test.status()));
            } catch (GpuCiException malformed) {
                // As Jenkins publishes it.
                results.add(TestCase.Status.FAILED);
            }
        }
        return results.isEmpty() ? null : Counts.of(results);
    }
}
