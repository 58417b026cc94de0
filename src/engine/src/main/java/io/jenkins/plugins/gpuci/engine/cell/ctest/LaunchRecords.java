package io.jenkins.plugins.gpuci.engine.cell.ctest;

import io.jenkins.plugins.gpuci.engine.cell.report.SanitizerLog;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the launcher of a {@link WrappedSuite} knows of its tests. CTest sees only that it killed itself. */
public final class LaunchRecords {
    private final Map<String, String> reasons = new HashMap<>();
    private final Set<String> defective = new HashSet<>();
    private boolean sawCuda;
    private int sanitized;

    private LaunchRecords() {}

    public static LaunchRecords none() {
        return new LaunchRecords();
    }

    public static LaunchRecords in(Path suite) throws IOException {
        LaunchRecords records = new LaunchRecords();
        for (Path file : Folders.list(suite.resolve("records"))) {
            if (Folders.name(file).endsWith(".name")) {
                records.add(file);
            }
        }
        return records;
    }

    private void add(Path nameFile) throws IOException {
        String test = Texts.in(nameFile);
        Path logFile = beside(nameFile, ".log");
        Optional<String> complaint = Optional.empty();
        if (Files.isRegularFile(logFile)) {
            SanitizerLog log = SanitizerLog.read(logFile);
            sanitized++;
            sawCuda |= log.sawCuda();
            complaint = log.firstComplaint();
        }
        if (complaint.isPresent()) {
            defective.add(test);
        }
        String reason = complaint.orElse(Texts.in(beside(nameFile, ".reason")));
        if (!reason.isEmpty()) {
            reasons.put(test, reason);
        }
    }

    public TestCase explain(TestCase test) {
        return test.status() == TestCase.Status.FAILED && reasons.containsKey(test.name())
                ? test.as(TestCase.Status.FAILED, reasons.get(test.name()))
                : test;
    }

    /** Whether compute-sanitizer found fault with it. */
    public boolean isDefective(TestCase test) {
        return defective.contains(test.name());
    }

    /** Whether compute-sanitizer had anything to check. */
    public boolean sawCuda() {
        return sawCuda;
    }

    /** How many tests were started under compute-sanitizer. */
    public int sanitized() {
        return sanitized;
    }

    private static Path beside(Path nameFile, String ending) {
        return nameFile.resolveSibling(Folders.name(nameFile).replace(".name", ending));
    }
}
