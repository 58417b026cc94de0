package io.jenkins.plugins.gpuci.cli.run;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.Stage;
import io.jenkins.plugins.gpuci.cli.run.build.TestTally;
import io.jenkins.plugins.gpuci.cli.run.build.TestTally.TestResult;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import io.jenkins.plugins.gpuci.engine.cell.report.Counts;
import io.jenkins.plugins.gpuci.engine.cell.report.TestCase;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The last lines of a run: its stages, its tests and its result. */
record Summary(Build build, Optional<String> failure) {
    private static final String INDENT = "  ";

    void print() {
        line("");
        if (!build.root().children().isEmpty()) {
            line(build.request().dryRun() ? "Stages (dry run: no command was run)" : "Stages");
        }
        printStages(build.root(), INDENT, nameWidth(build.root()));
        build.root().skips().forEach(reason -> line(INDENT + "skipped: " + reason));
        printTests();
        if (Files.isDirectory(build.folder().path()) && !build.request().dryRun()) {
            line("Files: " + build.folder().path());
            build.folder().keptIn().ifPresent(folder -> line("Workspaces: " + folder));
        }
        failure.ifPresent(reason -> line("ERROR: " + reason));
        boolean leftOut = build.root().tree().anyMatch(stage -> !stage.skips().isEmpty());
        BuildResult result = build.root().result();
        line("Result: " + result + (result == BuildResult.SUCCESS && leftOut ? ", apart from what was skipped" : ""));
    }

    /** A stage's outcome in a word or two. */
    static String outcome(Stage stage) {
        if (stage.skipped()) {
            return "skipped";
        }
        return switch (stage.result()) {
            case SUCCESS -> stage.skips().isEmpty() ? "passed" : "partly skipped";
            case FAILURE -> "failed";
            default -> stage.result().name().toLowerCase(Locale.ROOT);
        };
    }

    private void printStages(Stage parent, String indent, int width) {
        for (Stage stage : parent.children()) {
            String outcome = build.request().dryRun() ? outcome(stage).replace("passed", "would run") : outcome(stage);
            String detail = stage.skips().isEmpty()
                    ? String.format(Locale.ROOT, " in %.1f s", stage.duration().toMillis() / 1000.0)
                    : ": " + String.join("; ", stage.skips());
            boolean timed = !build.request().dryRun() && !stage.skipped();
            String name = indent + stage.name();
            line(name
                    + " ".repeat(width - name.length())
                    + INDENT
                    + outcome
                    + (timed || !stage.skips().isEmpty() ? detail : ""));
            stage.cell().ifPresent(cell -> printCell(cell, " ".repeat(width) + INDENT));
            stage.log().ifPresent(file -> line(" ".repeat(width) + INDENT + "log: " + file));
            printStages(stage, indent + INDENT, width);
        }
    }

    private void printCell(Cell cell, String indent) {
        if (!cell.times().isEmpty() && !build.request().dryRun()) {
            line(indent + cell.times());
        }
        cell.evidence().forEach(evidence -> line(indent + evidence));
        if (cell.outcome() != Cell.Outcome.PASSED) {
            line(indent + cell.status());
        }
    }

    private static int nameWidth(Stage parent) {
        return parent.children().stream()
                .mapToInt(stage -> INDENT.length() + Math.max(stage.name().length(), nameWidth(stage)))
                .max()
                .orElse(0);
    }

    private void printTests() {
        TestTally tally = build.tests();
        Counts counts =
                Counts.of(tally.published().stream().map(TestResult::status).toList());
        line("Tests: " + (tally.published().isEmpty() ? "none published" : counts)
                + (tally.leaseSkipped() ? "; those that need a card were skipped" : ""));
        tally.notRun().forEach(count -> line(INDENT + "not run: " + count));
        for (TestCase.Status status : List.of(TestCase.Status.FLAKY, TestCase.Status.FAILED)) {
            String word = status.name().toLowerCase(Locale.ROOT);
            tally.published(status).forEach(test -> line(INDENT + word + ": " + test.suite() + " / " + test.name()));
        }
        tally.evidence().forEach(this::line);
    }

    private void line(String text) {
        build.log().line(text);
    }
}
