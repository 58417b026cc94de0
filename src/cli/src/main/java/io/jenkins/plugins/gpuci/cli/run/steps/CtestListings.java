package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.TestTally;
import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks CTest which tests the current workspace has, without running them. */
record CtestListings(Build build) {
    private static final String TEST_FILE = "CTestTestfile.cmake";
    private static final Duration DEADLINE = Duration.ofMinutes(1);
    private static final Pattern TEST = Pattern.compile(" *Test +#\\d+: (.*?)( \\(Disabled\\))?");

    List<TestTally.KnownTests> list() throws IOException, InterruptedException {
        Path workspace = build.scope().workspace();
        Host host = build.host().withEnvironment(build.environment());
        Optional<Path> ctest = host.which("ctest");
        if (workspace == null || ctest.isEmpty()) {
            return List.of();
        }
        List<Path> folders = FileSets.match(workspace, "**/" + TEST_FILE, "").stream()
                .map(file -> Folders.parent(workspace.resolve(file)))
                .toList();
        List<TestTally.KnownTests> listings = new ArrayList<>();
        for (Path folder : folders) {
            if (folders.stream().filter(folder::startsWith).count() == 1) {
                Optional<List<String>> tests = testsIn(folder, ctest.get(), host);
                if (!tests.equals(Optional.of(List.of()))) {
                    listings.add(new TestTally.KnownTests(build.scope().stage().name(), folder, tests));
                }
            }
        }
        return listings;
    }

    /** A program that is asked for its tests only now may fail, or hang, with no driver. */
    private static Optional<List<String>> testsIn(Path folder, Path ctest, Host host)
            throws IOException, InterruptedException {
        List<String> words = List.of(ctest.toString(), "--test-dir", folder.toString(), "--show-only");
        try {
            Command.Completed result = new Command(words, host.environment(), DEADLINE).run();
            List<String> tests = result.output()
                    .lines()
                    .map(TEST::matcher)
                    .filter(line -> line.matches() && line.group(2) == null)
                    .map(line -> line.group(1))
                    .toList();
            // Test discovery leaves such a name in place of a program's tests.
            boolean whole = result.succeeded() && tests.stream().noneMatch(test -> test.contains("_NOT_BUILT"));
            return whole ? Optional.of(tests) : Optional.empty();
        } catch (Command.TimedOut hung) {
            return Optional.empty();
        }
    }
}
