package io.jenkins.plugins.gpuci.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.cli.support.HostedCommand;
import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

@Command(
        name = "env",
        description = "Prints the variables of toolchains, installing them if need be.",
        footer = {
            "",
            "  sh          eval \"$(gpu-ci env cuda@12.6)\"",
            "  fish        gpu-ci env cuda@12.6 --shell fish | source",
            "  PowerShell  gpu-ci env cuda@12.6 --shell powershell | Invoke-Expression"
        })
final class EnvCommand implements Callable<Integer> {
    @ParentCommand
    private HostedCommand gpuCi;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "KIND@VERSION", arity = "1..*", description = "The toolchains, such as cuda@12.1.")
    private List<String> wanted;

    @Option(
            names = "--shell",
            paramLabel = "NAME",
            description = "sh, fish or powershell (default: powershell on Windows, and otherwise sh).")
    private Shell shell;

    @Option(names = "--json", description = "Prints them as one JSON object, as an IDE takes them.")
    private boolean json;

    @Mixin
    private RequestOptions options;

    @Mixin
    private SourceOptions sources;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (json && shell != null) {
            throw new ParameterException(command.commandLine(), "Give --json or --shell, not both.");
        }
        Host host = gpuCi.host();
        Map<String, String> variables = new TreeMap<>();
        for (ToolchainRequest request : options.requests(wanted)) {
            Environment environment = sources.use(request, host).environment();
            variables.putAll(environment.overrides(host.environment()));
            host = host.withEnvironment(environment.applyTo(host.environment()));
        }
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(variables));
        } else {
            Shell syntax = shell == null ? Shell.of(host.os()) : shell;
            variables.forEach((name, value) -> out.println(syntax.export(name, value)));
        }
        out.flush();
        return ExitCode.OK;
    }
}
