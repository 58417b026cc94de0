package io.jenkins.plugins.gpuci.engine.cell.report;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code ctest --output-log} wrote. Unlike the JUnit file it grows with each test, and so outlives a killed ctest. */
public final class CtestLog {

    private static final Pattern START = Pattern.compile(" +Start +(\\d+): (.*?)(?: \\(run \\d+/\\d+\\))?");
    private static final Pattern RESULT = Pattern.compile(" *(?:\\d+/(\\d+))? +(?:Test|MemCheck) +#(\\d+): (.*)");
    private static final Pattern OUTCOME = Pattern.compile("(?s)\\.*\\s*(.*?) *(\\d+\\.\\d+) sec");
    /** Where CTest's log of an older release changes its level. */
    private static final Pattern LEVEL = Pattern.compile("\\[[A-Z_]+] ");

    private static final int OUTPUT_LIMIT = 4000;
    private static final int OUTCOME_LINES = 50;

    private final Map<String, String> running = new LinkedHashMap<>();
    private final Map<String, TestCase> finished = new LinkedHashMap<>();
    private final Map<String, Excerpt> outputs = new LinkedHashMap<>();
    private Excerpt output = new Excerpt(OUTPUT_LIMIT);
    private String total;

    private CtestLog() {}

    /** The tests that finished, and then those that were running, as skipped. */
    public static List<TestCase> read(Path file) throws IOException {
        CtestLog log = new CtestLog();
        try (InputStream bytes = Files.newInputStream(file);
                BufferedReader lines = new BufferedReader(XmlCharacters.of(bytes))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                log.accept(line, lines);
            }
        }
        return log.tests();
    }

    private void accept(String line, BufferedReader following) throws IOException {
        Matcher start = START.matcher(line);
        Matcher result = RESULT.matcher(line);
        if (start.matches()) {
            running.put(start.group(1) + ": " + start.group(2), start.group(2));
            output = new Excerpt(OUTPUT_LIMIT);
        } else if (result.matches()) {
            finish(result, following);
        } else if (!LEVEL.matcher(line).matches()) {
            output.append(line + "\n");
        }
    }

    private void finish(Matcher result, BufferedReader following) throws IOException {
        String described = result.group(2) + ": " + result.group(3);
        String key = running.keySet().stream()
                .filter(started -> described.startsWith(started + " ."))
                .findFirst()
                .orElse(null);
        total = total == null ? result.group(1) : total;
        // A failed test's output may be that of another ctest, which counts to another total.
        if (key == null || (result.group(1) != null && !result.group(1).equals(total))) {
            running.remove(key);
            return;
        }
        StringBuilder text = new StringBuilder(described.substring(key.length() + 1));
        Matcher outcome = OUTCOME.matcher(text);
        for (int lines = 0; !outcome.reset().matches(); lines++) {
            String more = following.readLine();
            if (more == null || lines == OUTCOME_LINES) {
                return;
            }
            text.append(' ').append(more);
        }
        // Whatever stops ctest may reach its tests first.
        if (!outcome.group(1).matches("(?i).*(Subprocess terminated|Child terminated|Exception: Interrupt).*")) {
            finished.put(key, testCase(running.remove(key), outcome.group(1), outcome.group(2)));
            output = new Excerpt(OUTPUT_LIMIT);
            outputs.put(key, output);
        }
    }

    private static TestCase testCase(String name, String outcome, String seconds) {
        String message = outcome.replace("***", " ").replaceAll("\\s+", " ").strip();
        TestCase passed = new TestCase("", name, seconds, TestCase.Status.PASSED, "", "");
        return switch (message) {
            case "Passed" -> passed;
            case "Skipped", "Not Run (Disabled)" -> passed.as(TestCase.Status.SKIPPED, message);
            default -> passed.as(TestCase.Status.FAILED, message);
        };
    }

    private List<TestCase> tests() {
        List<TestCase> tests = new ArrayList<>();
        finished.forEach((key, test) -> {
            String printed =
                    test.status() == TestCase.Status.FAILED ? outputs.get(key).toString() : "";
            if (!running.containsKey(key) || test.status() == TestCase.Status.FAILED) {
                tests.add(new TestCase("", test.name(), test.seconds(), test.status(), test.message(), printed));
                running.remove(key);
            }
        });
        running.values()
                .forEach(name ->
                        tests.add(new TestCase("", name, "", TestCase.Status.SKIPPED, TestCase.UNFINISHED, "")));
        return tests;
    }
}
