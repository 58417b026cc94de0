package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.cell.report.CtestLog;
import io.jenkins.plugins.gpuci.engine.cell.report.JunitReport;
import io.jenkins.plugins.gpuci.engine.cell.report.MemcheckReport;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads each test's result from the best file that ctest left. */
final class CtestResults {
    private CtestResults() {}

    /** @param exitCode negative if ctest was stopped */
    static List<TestCase> of(CtestFiles files, int exitCode) throws IOException {
        Optional<Path> memcheck = files.memcheckReport();
        if (exitCode >= 0 && memcheck.isPresent()) {
            return MemcheckReport.read(memcheck.get());
        }
        List<Path> logs = files.logs().written();
        // A ctest that was killed from elsewhere, as for want of memory, never gave its log the final name.
        boolean cutShort = exitCode < 0
                || (exitCode != 0
                        && !logs.isEmpty()
                        && !logs.contains(files.logs().whole()));
        if (cutShort) {
            // The log calls a test with a memory checker's defects passed.
            Optional<Path> log = files.logs().soundest();
            return log.isEmpty() || files.options().checksMemory() ? List.of() : CtestLog.read(log.get());
        }
        return files.report().toFile().length() > 0
                ? JunitReport.read(files.report()).stream()
                        .map(CtestResults::truthful)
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
}
