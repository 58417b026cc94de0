package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The tests that a run published, and what is known of those that it skipped for want of a card. */
public final class TestTally {
    /** One test case that {@code junit} published. */
    public record TestResult(Path report, String suite, String name, TestCase.Status status) {}

    /** @param tests empty if CTest could not list them */
    public record KnownTests(String stage, Path folder, Optional<List<String>> tests) {}

    private final List<TestResult> published = new ArrayList<>();
    private final Map<Path, KnownTests> listings = new LinkedHashMap<>();
    private final List<String> evidence = new ArrayList<>();
    private boolean leaseSkipped;

    public List<TestResult> published() {
        return published;
    }

    public List<TestResult> published(TestCase.Status status) {
        return published.stream().filter(test -> test.status() == status).toList();
    }

    /** That of the suites which ran outside any cell. */
    public List<String> evidence() {
        return evidence;
    }

    /** @param atHand the build folders that the lease's block could have tested */
    public void noteSkippedLease(List<KnownTests> atHand) {
        leaseSkipped = true;
        atHand.forEach(listing -> listings.putIfAbsent(listing.folder(), listing));
    }

    public boolean leaseSkipped() {
        return leaseSkipped;
    }

    /** A line for each of those folders. Which tests the block would have chosen is unknown, since it never ran. */
    public List<String> notRun() {
        return listings.values().stream().map(this::describe).toList();
    }

    private String describe(KnownTests listing) {
        String where = Folders.name(listing.folder()) + (listing.stage().isEmpty() ? "" : " (" + listing.stage() + ")");
        Set<String> ran = published.stream()
                .filter(test -> test.report().startsWith(listing.folder()))
                .map(TestResult::name)
                .collect(Collectors.toSet());
        return listing.tests()
                .map(tests -> tests.stream().filter(test -> !ran.contains(test)).count() + " of the " + tests.size()
                        + " that CTest lists in " + where)
                .orElse("an unknown number, as CTest could not list those in " + where);
    }
}
