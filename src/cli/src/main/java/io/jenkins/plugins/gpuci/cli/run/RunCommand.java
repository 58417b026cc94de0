package io.jenkins.plugins.gpuci.cli.run;

import io.jenkins.plugins.gpuci.cli.run.build.CellChoice;
import io.jenkins.plugins.gpuci.cli.run.build.Log;
import io.jenkins.plugins.gpuci.cli.run.build.RunRequest;
import io.jenkins.plugins.gpuci.cli.run.steps.Steps;
import io.jenkins.plugins.gpuci.cli.support.Distribution;
import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gpu-ci run}. */
@Command(
        name = "run",
        description = "Runs a Jenkinsfile on this machine, in a workspace of its own.",
        sortOptions = false)
public final class RunCommand extends Subcommand {

    @Parameters(paramLabel = "DIR", defaultValue = ".", description = "The project. Default: the current folder.")
    private Path project;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "JENKINSFILE",
            defaultValue = "Jenkinsfile",
            description = "Looked for from here, then in DIR. Default: DIR/Jenkinsfile.")
    private Path file;

    @Option(names = "--cell", paramLabel = "NAME", description = "Run only this cell. Repeat it for more.")
    private List<String> cells = new ArrayList<>();

    @Option(names = "--incremental", description = "Keep CMake's build folders, and compile only what has changed.")
    private boolean incremental;

    @Option(
            names = {"-p", "--param"},
            paramLabel = "PARAM=VALUE",
            description = "A build parameter.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = {"-e", "--env"},
            paramLabel = "VAR=VALUE",
            description =
                    "A variable. With BRANCH_NAME, CHANGE_ID, CHANGE_TARGET or TAG_NAME the run counts as that event, and otherwise as manual.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = "--credential",
            paramLabel = "ID=FILE",
            description = "A secret text or file. What needs a credential that is not given is skipped.")
    private Map<String, Path> credentials = new LinkedHashMap<>();

    @Mixin
    private SourceOptions sources;

    @Option(names = "--dry-run", description = "Print every stage and command, and run none.")
    private boolean dryRun;

    @Option(
            names = "--os",
            paramLabel = "linux|windows|macos",
            description = "The system that a dry run pretends to be.")
    private Os os;

    @Override
    public Integer call() throws IOException {
        return runner().run(new Log(command.commandLine().getOut())).succeeded() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    Runner runner() throws IOException {
        RunRequest request = request();
        // Made once now, so that a wrong --source is refused before anything runs.
        sources.toolchains(host());
        Path runs =
                Toolchains.defaultStore(host()).resolve("runs").toAbsolutePath().normalize();
        if (request.project().startsWith(runs)) {
            throw usage(project + " is inside " + runs + ", which runs empty; copy it elsewhere first");
        }
        Path library = Distribution.root();
        Runner runner = new Runner(request, host(), runs, library, build -> Steps.of(build, library, sources));
        Optional<String> mistake = runner.mistakenCell();
        if (mistake.isPresent()) {
            throw usage(mistake.get());
        }
        return runner;
    }

    private RunRequest request() throws IOException {
        if (os != null && !dryRun) {
            throw usage("--os needs --dry-run, since commands can run on this system only");
        }
        if (!cells.isEmpty() && !credentials.isEmpty()) {
            throw usage("--cell takes no --credential, so that nothing is published from a part of a build");
        }
        if (!Files.isDirectory(project)) {
            throw usage(project + " is not a folder; name the project's folder, and its Jenkinsfile with -f");
        }
        boolean named = command.commandLine().getParseResult().hasMatchedOption("-f");
        Path jenkinsfile = named && Files.exists(file) ? file : project.resolve(file);
        if (!Files.isRegularFile(jenkinsfile)) {
            throw usage("there is no file " + jenkinsfile.normalize() + "; name the Jenkinsfile with -f");
        }
        Map<String, Path> secrets = new LinkedHashMap<>();
        credentials.forEach((id, secret) -> {
            // The value is not shown, in case it is the secret itself.
            if (!Files.isRegularFile(secret)) {
                throw usage("--credential " + id + " takes the name of a file that holds the secret");
            }
            secrets.put(id, secret.toAbsolutePath());
        });
        Os system = Objects.requireNonNullElse(os, host().os());
        return new RunRequest(
                project.toRealPath(),
                jenkinsfile,
                parameters,
                variables,
                secrets,
                CellChoice.of(cells),
                incremental,
                dryRun,
                system);
    }
}
