package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.cell.report.CtestLog;
import io.jenkins.plugins.gpuci.engine.cell.report.CtestRuns;
import io.jenkins.plugins.gpuci.engine.cell.report.JunitReport;
import io.jenkins.plugins.gpuci.engine.cell.report.MemcheckReport;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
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
        if (isCutShort(files, exitCode)) {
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

    /** Every run of each test, unless ctest was stopped. With {@code -T test}, the file's name has a time in it. */
    static CtestRuns runsIn(Path tested, CtestFiles files, int exitCode) throws IOException {
        Optional<Path> log = Folders.list(tested.resolve("Testing/Temporary")).stream()
                .filter(file -> Folders.name(file).matches("LastTest(_[\\d-]+)?\\.log"))
                .max(Comparator.comparingLong(file -> file.toFile().lastModified()));
        return log.isEmpty() || isCutShort(files, exitCode) || files.options().checksMemory()
                ? CtestRuns.none()
                : CtestRuns.read(log.get());
    }

    /** A ctest that was killed from elsewhere, as for want of memory, never gave its log the final name. */
    private static boolean isCutShort(CtestFiles files, int exitCode) {
        List<Path> logs = files.logs().written();
        return exitCode < 0
                || (exitCode != 0
                        && !logs.isEmpty()
                        && !logs.contains(files.logs().whole()));
    }

    /**
     * ctest writes a test that could not start as skipped, and makes a class of each test's name. Older releases give no
     * reason for a failure.
     */
    private static TestCase truthful(TestCase written) {
        TestCase test = written.in("");
        if (test.status() == TestCase.Status.SKIPPED && !test.message().matches("SKIP_.*|Disabled")) {
            return test.as(TestCase.Status.FAILED, test.message());
        }
        return test.status() == TestCase.Status.FAILED && test.message().isEmpty()
                ? test.as(TestCase.Status.FAILED, "Failed or timed out; see its output")
                : test;
    }
}
