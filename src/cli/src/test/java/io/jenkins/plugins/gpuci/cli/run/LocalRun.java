package io.jenkins.plugins.gpuci.cli.run;

import io.jenkins.plugins.gpuci.cli.GpuCi;
import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.Log;
import io.jenkins.plugins.gpuci.cli.run.build.ShellCall;
import io.jenkins.plugins.gpuci.cli.run.steps.ShellRecorder;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Runs a Jenkinsfile as {@code gpu-ci run} does, in this process, on a machine that has no card unless given one. */
public final class LocalRun {
    private final Path scratch;
    private final List<String> arguments = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();

    private LocalRun(Path project, Path scratch) {
        this.scratch = scratch;
        arguments.addAll(List.of("run", project.toString()));
        environment.put("HOME", System.getProperty("user.home"));
        environment.put("GPU_CI_HOME", scratch.resolve("home").toString());
        machine(new FakeGpuMachine(scratch.resolve("no-cards"))
                .program("nvidia-smi", "#!/bin/sh\necho 'No devices were found'; exit 6"));
    }

    /** @param scratch an empty folder outside the project, for the store and the workspaces */
    public static LocalRun of(Path project, Path scratch) {
        return new LocalRun(project, scratch);
    }

    /** Runs the text as the Jenkinsfile of the folder {@code project} under the scratch folder. */
    public static LocalRun script(String text, Path scratch) throws IOException {
        Path project = Files.createDirectories(scratch.resolve("project"));
        Files.writeString(project.resolve("Jenkinsfile"), text);
        return of(project, scratch);
    }

    public LocalRun jenkinsfile(Path file) {
        return with("-f", file.toString());
    }

    public LocalRun param(String name, String value) {
        return with("-p", name + "=" + value);
    }

    /** What Jenkins would supply. */
    public LocalRun env(String name, String value) {
        return with("-e", name + "=" + value);
    }

    public LocalRun credential(String id, String content) throws IOException {
        return with("--credential", id + "=" + Files.writeString(scratch.resolve(id + ".secret"), content));
    }

    public LocalRun dryRun(Os os) {
        return with("--dry-run", "--os", os.id());
    }

    /** Further options, such as {@code --mirror}. Without {@code --source} or a mirror, only the system source is used. */
    public LocalRun with(String... options) {
        arguments.addAll(List.of(options));
        return this;
    }

    /** A variable of the gpu-ci process itself. */
    public LocalRun hostEnv(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public LocalRun machine(FakeGpuMachine machine) {
        environment.putAll(machine.environment());
        return this;
    }

    public Outcome run() {
        if (!arguments.contains("--source") && !arguments.contains("--mirror")) {
            with("--source", "system");
        }
        var log = new StringWriter();
        CommandLine command = GpuCi.commandLine(Host.of(environment))
                .setOut(new PrintWriter(log, true))
                .setErr(new PrintWriter(log, true));
        command.parseArgs(arguments.toArray(String[]::new));
        try {
            Runner real =
                    command.getSubcommands().get("run").<RunCommand>getCommand().runner();
            var calls = new ArrayList<ShellCall>();
            Build build = new Runner(
                            real.request(),
                            real.host(),
                            real.runs(),
                            real.library(),
                            each -> ShellRecorder.around(real.steps(), each, calls))
                    .run(new Log(command.getOut()));
            return new Outcome(build.succeeded() ? 0 : 1, log.toString(), build, calls);
        } catch (IOException failure) {
            throw new UncheckedIOException(log.toString(), failure);
        }
    }

    public record Outcome(int status, String log, Build build, List<ShellCall> shellCalls) {
        /** SUCCESS, UNSTABLE, FAILURE, NOT_BUILT or ABORTED. */
        public String result() {
            return build.root().result().name();
        }

        /** Each stage in the order it began, with passed, partly skipped, skipped, unstable, failed or aborted. */
        public Map<String, String> stages() {
            Map<String, String> stages = new LinkedHashMap<>();
            build.root().tree().skip(1).forEach(stage -> stages.put(stage.name(), Summary.outcome(stage)));
            return stages;
        }

        /** The scripts of the shell steps, with the workspace's path written as $WORKSPACE. */
        public List<String> commands() {
            return shellCalls.stream().map(Outcome::portable).toList();
        }

        public List<String> commands(String stage) {
            return shellCalls.stream()
                    .filter(call -> call.stage().equals(stage))
                    .map(Outcome::portable)
                    .toList();
        }

        /** Such as {@code host / host.blocks: PASSED}. */
        public List<String> tests() {
            return build.tests().published().stream()
                    .map(test -> test.suite() + " / " + test.name() + ": " + test.status())
                    .toList();
        }

        public Path artifacts() {
            return build.folder().artifacts();
        }

        private static String portable(ShellCall call) {
            return call.script().replace(call.environment().get("WORKSPACE"), "$WORKSPACE");
        }

        @Override
        public String toString() {
            return log;
        }
    }
}
