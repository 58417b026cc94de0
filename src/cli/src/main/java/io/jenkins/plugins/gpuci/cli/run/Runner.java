package io.jenkins.plugins.gpuci.cli.run;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.CellChoice;
import io.jenkins.plugins.gpuci.cli.run.build.Log;
import io.jenkins.plugins.gpuci.cli.run.build.RunFolder;
import io.jenkins.plugins.gpuci.cli.run.build.RunRequest;
import io.jenkins.plugins.gpuci.cli.run.script.Pipeline;
import io.jenkins.plugins.gpuci.cli.run.steps.Steps;
import io.jenkins.plugins.gpuci.cli.support.StopOnExit;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/**
 * One run, from its folder to its summary.
 *
 * @param runs the folder of all runs
 */
record Runner(RunRequest request, Host host, Path runs, Path library, Function<Build, Steps> steps) {
    /** What is wrong with the choice of cells, as far as can be told without doing any work. */
    Optional<String> mistakenCell() throws IOException {
        if (request.cells().all()) {
            return Optional.empty();
        }
        RunRequest rehearsal = request.rehearsal();
        try (RunFolder folder = RunFolder.claim(runs, rehearsal)) {
            Build build = new Build(rehearsal, host, new Log(new PrintWriter(Writer.nullWriter())), folder);
            boolean sawAll = pipelineOf(build).run().isEmpty() && !build.guessed();
            return sawAll ? request.cells().mistake(build.cellNames()) : Optional.empty();
        }
    }

    Build run(Log log) throws IOException {
        try (RunFolder folder = RunFolder.claim(runs, request)) {
            Build build = new Build(request, host, log, folder);
            Pipeline pipeline = pipelineOf(build);
            StopOnExit stop = StopOnExit.arm();
            try {
                new Summary(build, pipeline.run().or(() -> failUnlessChosenRan(build))).print();
            } finally {
                stop.finished();
            }
            return build;
        }
    }

    private Pipeline pipelineOf(Build build) {
        return new Pipeline(build, steps.apply(build), library);
    }

    private Optional<String> failUnlessChosenRan(Build build) {
        CellChoice cells = request.cells();
        boolean noneRan = !cells.all()
                && build.root().tree().noneMatch(stage -> stage.cell().isPresent() && !stage.skipped());
        Optional<String> failure = cells.mistake(build.cellNames())
                .or(() -> noneRan ? Optional.of("None of the chosen cells can run here.") : Optional.empty());
        failure.ifPresent(any -> build.root().worsen(BuildResult.FAILURE));
        return failure;
    }
}
