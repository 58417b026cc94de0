package io.jenkins.plugins.gpuci.engine.cell.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads CTest's {@code LastTest.log}. Its JUnit file has only a test's last run, and only the start of the output. */
public final class CtestRuns {
    private static final Pattern BEGINNING = Pattern.compile("\\d+/\\d+ Test: (.*)");
    private static final Pattern FAILURE = Pattern.compile("Test (Failed\\.|Fail Reason:)");
    private static final String END_OF_OUTPUT = "<end of output>";

    /** @param output empty unless it failed */
    private record Run(String name, boolean failed, String output, GoogleTestOutput printed) {}

    /** Tests of two folders may share a name. They are here in the order in which they ended, as in the JUnit file. */
    private final Map<String, Deque<List<Run>>> byName = new HashMap<>();

    private CtestRuns() {}

    public static CtestRuns none() {
        return new CtestRuns();
    }

    public static CtestRuns read(Path log) throws IOException {
        Map<String, List<Run>> byHeading = new LinkedHashMap<>();
        OutputBudget budget = new OutputBudget();
        try (InputStream bytes = Files.newInputStream(log);
                Reader text = XmlCharacters.of(bytes)) {
            Iterator<String> lines = new ShortLines(text);
            while (lines.hasNext()) {
                Matcher beginning = BEGINNING.matcher(lines.next());
                if (beginning.matches()) {
                    List<Run> runs = Objects.requireNonNullElseGet(byHeading.remove(beginning.group()), ArrayList::new);
                    runs.add(readRun(beginning.group(1), lines, budget));
                    byHeading.put(beginning.group(), runs);
                }
            }
        }
        CtestRuns all = new CtestRuns();
        byHeading.values().forEach(runs -> all.byName
                .computeIfAbsent(runs.get(0).name(), name -> new ArrayDeque<>())
                .add(runs));
        return all;
    }

    private static Run readRun(String name, Iterator<String> lines, OutputBudget budget) {
        until("Output:"::equals, lines, line -> {});
        until(line -> true, lines, line -> {});
        Excerpt output = budget.next();
        GoogleTestOutput printed = new GoogleTestOutput(budget);
        Consumer<String> taking = line -> {
            output.append(line + "\n");
            printed.accept(line);
        };
        taking.accept(until(line -> line.endsWith(END_OF_OUTPUT), lines, taking).replace(END_OF_OUTPUT, ""));
        String verdict = until(line -> line.matches("Test (Pass|Fail).*"), lines, line -> {});
        boolean failed = FAILURE.matcher(verdict).matches();
        return new Run(name, failed, failed ? budget.keep(output) : "", printed);
    }

    /** Returns the line that it stopped at, or nothing at the file's end. */
    private static String until(Predicate<String> last, Iterator<String> lines, Consumer<String> before) {
        while (lines.hasNext()) {
            String line = lines.next();
            if (last.test(line)) {
                return line;
            }
            before.accept(line);
        }
        return "";
    }

    /**
     * What to publish for a test: its cases, if it has several, and whether each needed another run.
     *
     * @param whole whether its own failure must be among them, even where a case has failed too
     */
    public List<TestCase> resultsOf(TestCase test, boolean whole) {
        List<Run> runs = byName.getOrDefault(test.name(), new ArrayDeque<>()).poll();
        if (runs == null) {
            return List.of(test);
        }
        Map<List<String>, TestCase> earlier = new LinkedHashMap<>();
        for (Run run : runs.subList(0, runs.size() - 1)) {
            TestCase failure = new TestCase("", test.name(), "", TestCase.Status.FAILED, "Failed", run.output());
            (run.failed() ? parts(failure, run.printed(), false) : List.<TestCase>of())
                    .stream().filter(TestCase::failed).forEach(part -> earlier.put(key(part), part));
        }
        List<TestCase> results = new ArrayList<>();
        for (TestCase part : parts(test, runs.get(runs.size() - 1).printed(), whole)) {
            TestCase failure = earlier.remove(key(part));
            results.add(failure == null ? part : failure.then(part));
        }
        earlier.values().forEach(failure -> results.add(test.failed() ? failure : failure.then(test)));
        return results;
    }

    private static List<String> key(TestCase part) {
        return List.of(part.className(), part.name());
    }

    /** A test that CTest passed with a failed case, as under {@code WILL_FAIL}, stays one test, unless it left cases out. */
    private static List<TestCase> parts(TestCase test, GoogleTestOutput printed, boolean whole) {
        List<TestCase> cases = printed.casesOf(test);
        boolean caseFailed = cases.stream().anyMatch(TestCase::failed);
        if (test.status() == TestCase.Status.PASSED && (cases.isEmpty() || (caseFailed && !printed.abandonedCases()))) {
            return List.of(printed.skippedAll() ? test.as(TestCase.Status.SKIPPED, "GoogleTest passed no case") : test);
        }
        boolean unexplained = cases.isEmpty() || (test.failed() && (whole || !caseFailed));
        return Stream.concat(cases.stream(), unexplained ? Stream.of(test) : Stream.of())
                .toList();
    }
}
