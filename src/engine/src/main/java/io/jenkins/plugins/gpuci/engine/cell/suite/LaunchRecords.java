package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.cell.report.OutputBudget;
import io.jenkins.plugins.gpuci.engine.cell.report.SanitizerLog;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a {@link TestLauncher} knows of its tests. Their runner sees only that it killed itself. */
public final class LaunchRecords {
    private final Map<String, String> reasons = new HashMap<>();
    private final Map<String, Path> defective = new HashMap<>();
    private boolean sawCuda;
    private int sanitized;

    private LaunchRecords() {}

    public static Path folderIn(Path suite) {
        return suite.resolve("records");
    }

    public static LaunchRecords in(Path suite) throws IOException {
        LaunchRecords records = new LaunchRecords();
        for (Path file : Folders.list(folderIn(suite))) {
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
            // The log is that of the last run alone.
            sawCuda |= log.sawCuda() || Files.exists(beside(nameFile, ".checked"));
            complaint = log.firstComplaint();
        }
        if (complaint.isPresent()) {
            defective.put(test, logFile);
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
        return test.className().isEmpty() && defective.containsKey(test.name());
    }

    /** The failure of what was launched under that name, if the launcher itself failed it. */
    public Optional<TestCase> failureOf(String name) throws IOException {
        String log = defective.containsKey(name) ? SanitizerLog.startOf(defective.get(name)) : "";
        return Optional.ofNullable(reasons.get(name))
                .map(reason ->
                        new TestCase("", name, "", TestCase.Status.FAILED, reason, new OutputBudget().keep(log)));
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
