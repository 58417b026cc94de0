package io.jenkins.plugins.gpuci.engine.cell.report;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The cases that GoogleTest printed in one run of a CTest test. Its own XML would need a variable in the test's
 * environment, is replaced by a project's {@code --gtest_output}, and is not written after a crash.
 */
final class GoogleTestOutput {
    private static final Pattern COLOUR = Pattern.compile("\uFFFD\\[[0-9;]*m");

    /**
     * It follows on the same line if the case's own output ends in no line break. A project may name its typed suites
     * after their types, with spaces and commas.
     */
    private static final Pattern MARK = Pattern.compile(
            "\\[( RUN      |       OK |  FAILED  |  SKIPPED | DISABLED )] (.+?)(?:, where .*?)?(?: \\((\\d{1,12}) ms\\))?$");

    private static final Pattern PASSED = Pattern.compile("\\[  PASSED  ] (\\d+) tests?\\.");
    private static final Pattern ANNOUNCED = Pattern.compile("\\[={10}] Running (\\d{1,9}) tests? .*");
    private static final Pattern FIXTURE_FAILED = Pattern.compile("\\[  FAILED  ] (.+: SetUpTest.*)");
    private static final String FILTER = "Note: Google Test filter = ";

    private final OutputBudget budget;
    private final Map<String, Excerpt> running = new LinkedHashMap<>();
    private final Map<String, TestCase> finished = new LinkedHashMap<>();
    private Excerpt output;
    private String filter = "";
    private boolean summedUp;
    private boolean anyEnded;
    private boolean anyMarked;
    private boolean anySkip;
    private long yetToBegin;

    GoogleTestOutput(OutputBudget budget) {
        this.budget = budget;
    }

    void accept(String printed) {
        String line = printed.indexOf('\uFFFD') < 0
                ? printed
                : COLOUR.matcher(printed).replaceAll("");
        Matcher mark = MARK.matcher(line);
        Matcher passed = PASSED.matcher(line);
        Matcher announced = ANNOUNCED.matcher(line);
        Matcher fixture = FIXTURE_FAILED.matcher(line);
        anySkip |= line.endsWith(": Skipped");
        anyMarked |= line.contains("[ RUN      ]") || line.contains("[  SKIPPED ]") || line.contains("[  FAILED  ]");
        if (announced.matches()) {
            yetToBegin += Integer.parseInt(announced.group(1));
        } else if (fixture.matches()) {
            anyEnded = true;
            finished.put(
                    fixture.group(1), new TestCase("", fixture.group(1), "", TestCase.Status.FAILED, "Failed", ""));
        } else if (mark.find()) {
            note(line.substring(0, mark.start()));
            accept(mark.group(1).strip(), mark.group(2), mark.group(3));
        } else if (passed.lookingAt()) {
            summedUp = true;
            anyEnded |= !passed.group(1).equals("0");
        } else if (line.startsWith(FILTER)) {
            filter = line.substring(FILTER.length());
        } else {
            note(line + "\n");
        }
    }

    /**
     * Whether it ran to its end with no case passed or failed, which it says even under {@code --gtest_brief}. If a global
     * environment skips, it runs no case, and counts them all as passed.
     */
    boolean skippedAll() {
        return summedUp && (!anyEnded || (anySkip && !anyMarked));
    }

    /** Whether the program ended in one case, with others still to come. */
    boolean abandonedCases() {
        return !summedUp && !running.isEmpty() && yetToBegin > 0;
    }

    /**
     * None if the CTest test is just one case, as {@code gtest_discover_tests} makes it.
     *
     * @param whole the CTest test's result, which explains a case that never ended
     */
    List<TestCase> casesOf(TestCase whole) {
        Map<String, TestCase> cases = new LinkedHashMap<>(finished);
        boolean unnoticed = whole.status() == TestCase.Status.PASSED && abandonedCases();
        TestCase.Status status = whole.failed() || unnoticed ? TestCase.Status.FAILED : TestCase.Status.SKIPPED;
        String message = whole.failed()
                ? whole.message()
                : "Began, and gave no result" + (unnoticed ? "; " + yetToBegin + " more never ran" : "");
        running.forEach((name, printed) ->
                cases.merge(name, new TestCase("", name, "", status, message, printed.toString()), TestCase::worse));
        // A dot would make Jenkins split the name into a package and a class.
        String group = whole.name().replace('.', '_');
        return cases.keySet().equals(Set.of(filter))
                        && (whole.failed() || !cases.get(filter).failed())
                ? List.of()
                : cases.values().stream().map(each -> each.in(group)).toList();
    }

    private void note(String text) {
        if (output != null) {
            output.append(text);
        }
    }

    /** The summary names cases again, which are then no longer running. */
    private void accept(String mark, String name, String millis) {
        anyEnded |= mark.equals("OK") || mark.equals("FAILED");
        if (mark.equals("RUN")) {
            yetToBegin--;
            output = running.computeIfAbsent(name, key -> budget.next());
        } else if (mark.equals("DISABLED")) {
            finished.putIfAbsent(name, new TestCase("", name, "", TestCase.Status.SKIPPED, "Disabled", ""));
        } else if (running.containsKey(name) || (mark.equals("FAILED") && finished.containsKey(name))) {
            Excerpt printed = Objects.requireNonNullElseGet(running.remove(name), budget::next);
            String text = mark.equals("OK") ? "" : budget.keep(printed);
            TestCase.Status status = mark.equals("OK") ? TestCase.Status.PASSED : TestCase.Status.valueOf(mark);
            String seconds = millis == null ? "" : String.valueOf(Long.parseLong(millis) / 1000.0);
            finished.merge(name, new TestCase("", name, seconds, status, reason(text), text), TestCase::worse);
            output = null;
        }
    }

    /** From the line that gives the file and line of a failure or a skip. */
    private static String reason(String text) {
        return ReportLimits.text(text.lines()
                .dropWhile(line -> !line.matches(".*: (Failure|Skipped|error: .*)"))
                .collect(Collectors.joining(" ")));
    }
}
