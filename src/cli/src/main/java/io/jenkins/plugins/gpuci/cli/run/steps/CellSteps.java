package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Aborted;
import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.Stage;
import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** The plugin's {@code inCell} and {@code cellPhase}, over the same engine. */
final class CellSteps {
    private final Build build;

    CellSteps(Build build) {
        this.build = build;
    }

    void addTo(Steps steps) {
        steps.add("inCell", this::inCell, "name", "allowFailure", "axes");
        steps.addEffect("cellPhase", call -> enter(build, call.text("name")), "name");
    }

    /** Begins the phase that a call of the library's names, if it names one. */
    static void mark(Build build, Call call) {
        Optional.ofNullable(call.text("phase", null)).ifPresent(phase -> enter(build, phase));
    }

    private static void enter(Build build, String phase) {
        build.scope().stage().enclosingCell().ifPresent(cell -> cell.enter(phase, 0));
    }

    /** A cell inside another is chosen with it. */
    private Object inCell(Call call) throws IOException {
        String name = call.text("name");
        if (build.scope().stage().enclosingCell().isEmpty()) {
            build.cellNames().add(name);
            if (!build.request().cells().includes(name)) {
                return build.skip("not chosen by --cell");
            }
        }
        if (build.request().dryRun()) {
            return run(call);
        }
        Path file = build.folder().nextLog(name);
        PathUtils.createParentDirectories(file);
        build.scope().stage().logsTo(file);
        // A stream, since an interrupt would close a channel before the clean-up is logged.
        try (PrintWriter saved = new PrintWriter(new FileOutputStream(file.toFile()), true, StandardCharsets.UTF_8)) {
            Closeable copying = build.log().copyTo(saved::println);
            try (copying) {
                return run(call);
            }
        }
    }

    private Object run(Call call) {
        Cell cell = new Cell(call.text("name"));
        Stage stage = build.scope().stage();
        stage.runs(cell);

        try {
            Object value = call.body().get();
            endAsWarned(cell, stage, call.flag("allowFailure"));
            return value;
        } catch (Exception | AssertionError failure) {
            boolean fromOutside = failure instanceof Unsupported
                    || (failure instanceof Aborted && !(failure instanceof Aborted.ByTimeout));
            boolean excused = call.flag("allowFailure") && !fromOutside;
            cell.end(
                    failure instanceof Aborted ? Cell.Outcome.STOPPED : Cell.Outcome.FAILED,
                    failure instanceof StepFailure known ? known.explanation() : failure.toString(),
                    excused);
            if (!excused) {
                throw failure;
            }
            stage.worsen(BuildResult.of(failure));
            return null;
        } finally {
            if (cell.outcome() != Cell.Outcome.PASSED) {
                build.log().note(cell.toString());
            }
        }
    }

    private static void endAsWarned(Cell cell, Stage stage, boolean excused) {
        Stage worst = stage.tree()
                .filter(each -> !each.warning().isEmpty())
                .max(Comparator.comparing(Stage::result))
                .orElse(stage);
        cell.end(Cell.Outcome.ofResult(worst.result().name()), worst.warning(), excused);
    }
}
