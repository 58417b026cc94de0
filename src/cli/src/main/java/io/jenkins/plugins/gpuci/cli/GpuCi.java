package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.cli.jenkins.JenkinsCommand;
import io.jenkins.plugins.gpuci.cli.run.RunCommand;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Objects;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code gpu-ci} command. */
@Command(
        name = "gpu-ci",
        description = "Finds GPUs, installs their toolchains without root, and runs Jenkinsfiles without a controller.",
        mixinStandardHelpOptions = true,
        versionProvider = GpuCi.ManifestVersion.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            RunCommand.class,
            ProbeCommand.class,
            InstallCommand.class,
            ExecCommand.class,
            EnvCommand.class,
            StatusCommand.class,
            ListCommand.class,
            PruneCommand.class,
            JenkinsCommand.class,
            CommandLine.HelpCommand.class,
        })
public final class GpuCi implements Supplier<Host> {
    private final Host host;

    private GpuCi(Host host) {
        this.host = host;
    }

    public static void main(String[] arguments) {
        System.exit(commandLine(Host.current()).execute(arguments));
    }

    /** Its {@code execute} gives 0 for success, 1 for a failure and 2 for wrong usage. */
    public static CommandLine commandLine(Host host) {
        return new CommandLine(new GpuCi(host))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(GpuCi::reportUsage)
                .setExecutionExceptionHandler(GpuCi::reportFailure);
    }

    @Override
    public Host get() {
        return host;
    }

    private static int reportUsage(ParameterException problem, String[] arguments) {
        CommandLine command = problem.getCommandLine();
        PrintWriter err = command.getErr();
        err.println("gpu-ci: " + problem.getMessage());
        UnmatchedArgumentException.printSuggestions(problem, err);
        err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        err.flush();
        return ExitCode.USAGE;
    }

    /** Anything but a failure of input or output, or a mistyped path, is a bug, and keeps its stack trace. */
    private static int reportFailure(Exception thrown, CommandLine command, ParseResult parsed) throws Exception {
        Exception failure = thrown instanceof UncheckedIOException unchecked ? unchecked.getCause() : thrown;
        if (failure instanceof InvalidPathException typed) {
            failure = new GpuCiException(typed.getInput() + " is no path: " + typed.getReason());
        }
        if (!(failure instanceof IOException)) {
            throw thrown;
        }
        command.getErr().println("gpu-ci: " + (failure instanceof GpuCiException ? failure.getMessage() : failure));
        command.getErr().flush();
        return ExitCode.SOFTWARE;
    }

    static final class ManifestVersion implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = GpuCi.class.getPackage().getImplementationVersion();
            return new String[] {"gpu-ci " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
