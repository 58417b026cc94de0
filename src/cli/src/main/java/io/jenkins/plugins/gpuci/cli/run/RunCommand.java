package io.jenkins.plugins.gpuci.cli.run;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.BuildResult;
import io.jenkins.plugins.gpuci.cli.run.build.Log;
import io.jenkins.plugins.gpuci.cli.run.build.RunFolder;
import io.jenkins.plugins.gpuci.cli.run.build.RunRequest;
import io.jenkins.plugins.gpuci.cli.run.script.Pipeline;
import io.jenkins.plugins.gpuci.cli.run.steps.Steps;
import io.jenkins.plugins.gpuci.cli.support.Distribution;
import io.jenkins.plugins.gpuci.cli.support.HostedCommand;
import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.cli.support.StopOnExit;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** {@code gpu-ci run}. */
@Command(
        name = "run",
        description = "Runs a Jenkinsfile on this machine, in a workspace of its own.",
        sortOptions = false)
public final class RunCommand implements Callable<Integer> {
    @ParentCommand
    private HostedCommand gpuCi;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", defaultValue = ".", description = "The project. Default: the current folder.")
    private Path project;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "JENKINSFILE",
            defaultValue = "Jenkinsfile",
            description = "Looked for from here, then in DIR. Default: DIR/Jenkinsfile.")
    private Path file;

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

    private Build build;

    @Override
    public Integer call() throws IOException {
        RunRequest request = request();
        Path library = Distribution.root();
        Path store = Toolchains.defaultStore(gpuCi.host());
        Log log = new Log(spec.commandLine().getOut());
        // Made once now, so that a wrong --source is refused before anything runs.
        sources.toolchains(gpuCi.host());
        Path runs = store.resolve("runs").toAbsolutePath().normalize();
        if (request.project().startsWith(runs)) {
            throw usage(project + " is inside " + runs + ", which runs empty; copy it elsewhere first");
        }
        try (RunFolder folder =
                dryRun ? RunFolder.imagine(runs, request.jobName()) : RunFolder.claim(runs, request.jobName())) {
            build = new Build(request, gpuCi.host(), log, folder);
            Pipeline pipeline = new Pipeline(build, Steps.of(build, library, sources), library);
            StopOnExit stop = StopOnExit.arm();
            try {
                new Summary(build, pipeline.run()).print();
            } finally {
                stop.finished();
            }
        }
        BuildResult result = build.root().result();
        return result == BuildResult.SUCCESS || result == BuildResult.NOT_BUILT ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** The finished build, unless the command line was refused. */
    Optional<Build> build() {
        return Optional.ofNullable(build);
    }

    private RunRequest request() throws IOException {
        if (os != null && !dryRun) {
            throw usage("--os needs --dry-run, since commands can run on this system only");
        }
        if (!Files.isDirectory(project)) {
            throw usage(project + " is not a folder; name the project's folder, and its Jenkinsfile with -f");
        }
        boolean named = spec.commandLine().getParseResult().hasMatchedOption("-f");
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
        Os system = Objects.requireNonNullElse(os, gpuCi.host().os());
        return new RunRequest(project.toRealPath(), jenkinsfile, parameters, variables, secrets, dryRun, system);
    }

    private ParameterException usage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
