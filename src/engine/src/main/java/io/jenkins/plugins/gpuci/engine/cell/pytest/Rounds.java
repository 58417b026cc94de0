package io.jenkins.plugins.gpuci.engine.cell.pytest;

import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.MappingIterator;
import io.jenkins.plugins.gpuci.engine.cell.report.OutputBudget;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import io.jenkins.plugins.gpuci.engine.cell.suite.TestOptions;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the plugin wrote down in each run of pytest so far, and what it is told before the next. */
final class Rounds {
    private static final String NEXT = "round.json";

    /**
     * @param settled the ids of the tests that it leaves out
     * @param shielded of those that it puts off once the card has reported an error
     * @param failures how many of the settled tests have failed
     */
    private record NextRound(int number, List<String> settled, Set<String> shielded, long failures) {}

    /** @param shared whether that phase tore down a fixture of many tests */
    private record JournalLine(
            String id, String phase, boolean shared, String outcome, double seconds, String message, String output) {
        boolean isFailedTeardown() {
            return "teardown".equals(phase) && "failed".equals(outcome);
        }

        /** A test that has failed may break its own fixtures too, as an error from the card does. */
        boolean mayConcernOthers(TestCase soFar) {
            return (shared && "failed".equals(outcome)) || (isFailedTeardown() && soFar != null && !soFar.failed());
        }
    }

    private final Path folder;
    private final TestOptions options;
    private final OutputBudget budget = new OutputBudget();
    private final Map<String, TestCase> results = new LinkedHashMap<>();
    private final Map<String, Integer> runs = new HashMap<>();
    private final Set<String> failedInTeardown = new HashSet<>();
    private boolean stuck;
    private int number;
    private boolean crashed;

    Rounds(Path folder, TestOptions options) {
        this.folder = folder;
        this.options = options;
    }

    static Map<Path, String> first(Path folder) throws IOException {
        return Map.of(folder.resolve(NEXT), Json.MAPPER.writeValueAsString(new NextRound(1, List.of(), Set.of(), 0)));
    }

    /** @param shielding whether there are rounds to spare for tests that are put off */
    Map<Path, String> next(boolean shielding) throws IOException {
        Set<String> awaited = awaitingRetry();
        List<String> settled = new ArrayList<>(results.keySet());
        settled.removeAll(awaited);
        long failures =
                settled.stream().map(results::get).filter(TestCase::failed).count();
        NextRound round = new NextRound(number + 1, settled, shielding ? awaited : Set.of(), failures);
        return Map.of(folder.resolve(NEXT), Json.MAPPER.writeValueAsString(round));
    }

    /** @param stopped whether the build ended this round, which is then no test's fault */
    void readOneMore(boolean stopped) throws IOException {
        Path round = folder.resolve("round-" + ++number);
        Set<String> awaited = awaitingRetry();
        Map<String, TestCase> found = inJournal(round.resolve("journal"));
        boolean inATest = false;
        for (Path file : Folders.list(round)) {
            String[] running =
                    Folders.name(file).startsWith("running-") ? Texts.in(file).split("\n", 2) : new String[0];
            if (running.length == 2) {
                String id = Json.MAPPER.readValue(running[0], String.class);
                found.put(id, unfinished(id, running[1], stopped));
                inATest = true;
            }
        }
        crashed = inATest && !Files.exists(round.resolve("finished"));
        stuck = !awaited.isEmpty() && Collections.disjoint(awaited, found.keySet());
        found.forEach((id, result) -> {
            results.merge(id, result, TestCase::then);
            runs.merge(id, 1, Integer::sum);
        });
    }

    List<TestCase> results() {
        return new ArrayList<>(results.values());
    }

    /** Whether a test took the last round with it, so that those after it have not run. */
    boolean crashed() {
        return crashed;
    }

    /** A test whose id changes from run to run would be waited for in vain. */
    boolean haveRetriesLeft() {
        return !stuck && !awaitingRetry().isEmpty();
    }

    /** What fails in a teardown may be a fixture that checks many tests, and would pass with this one alone. */
    private Set<String> awaitingRetry() {
        return results.keySet().stream()
                .filter(id -> results.get(id).failed() && runs.get(id) <= options.testRetries())
                .filter(id -> !failedInTeardown.contains(id))
                .collect(Collectors.toSet());
    }

    /** A test has a line for each phase that did not pass. pytest-rerunfailures calls a failure that it repeats a rerun. */
    private Map<String, TestCase> inJournal(Path journal) throws IOException {
        Map<String, TestCase> found = new LinkedHashMap<>();
        Map<String, TestCase> repeated = new HashMap<>();
        if (Files.exists(journal)) {
            try (MappingIterator<JournalLine> entries =
                    Json.MAPPER.readerFor(JournalLine.class).readValues(journal.toFile())) {
                while (entries.hasNextValue()) {
                    JournalLine entry = entries.nextValue();
                    if (entry.mayConcernOthers(found.get(entry.id()))) {
                        failedInTeardown.add(entry.id());
                    }
                    found.merge(
                            entry.id(),
                            resultOf(entry),
                            entry.isFailedTeardown() ? this::withTeardown : TestCase::worse);
                    if (entry.outcome().equals("rerun")) {
                        repeated.put(entry.id(), found.remove(entry.id()));
                    }
                }
            } catch (JsonEOFException killedInMidLine) {
                // That test is still named as running.
            }
        }
        repeated.forEach((id, failure) -> found.merge(id, failure, (last, same) -> failure.then(last)));
        return found;
    }

    private TestCase withTeardown(TestCase test, TestCase teardown) {
        if (!test.failed()) {
            return teardown;
        }
        String output = budget.keep(test.output() + "\n" + teardown.output());
        return new TestCase(test.className(), test.name(), test.seconds(), test.status(), test.message(), output);
    }

    private TestCase resultOf(JournalLine entry) {
        TestCase.Status status =
                switch (entry.outcome()) {
                    case "passed" -> TestCase.Status.PASSED;
                    case "skipped" -> TestCase.Status.SKIPPED;
                    default -> TestCase.Status.FAILED;
                };
        String seconds = String.format(Locale.ROOT, "%.3f", entry.seconds());
        return result(entry.id(), seconds, status, entry.message(), entry.output());
    }

    private TestCase unfinished(String id, String traceback, boolean stopped) {
        if (!traceback.isEmpty()) {
            return result(
                    id, "", TestCase.Status.FAILED, "Timed out after " + options.timeoutSeconds() + " s", traceback);
        }
        return stopped
                ? result(id, "", TestCase.Status.SKIPPED, TestCase.UNFINISHED, "")
                : result(id, "", TestCase.Status.FAILED, "Python ended during this test; see the build's log", "");
    }

    /** Named as in pytest's own reports: {@code tests/a.py::B::c[d]} is {@code c[d]} in {@code tests.a.B}. */
    private TestCase result(String id, String seconds, TestCase.Status status, String message, String output) {
        String path = id.split("\\[", 2)[0];
        int last = path.lastIndexOf("::");
        String group = path.substring(0, Math.max(0, last))
                .replaceFirst("\\.py(?=::|$)", "")
                .replaceAll("/|::", ".");
        return new TestCase(
                group, last < 0 ? id : id.substring(last + 2), seconds, status, message, budget.keep(output));
    }
}
