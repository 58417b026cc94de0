package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "env",
        description = "Prints the variables of toolchains, installing them if need be.",
        footer = {
            "",
            "  sh          eval \"$(gpu-ci env cuda@12.6)\"",
            "  fish        gpu-ci env cuda@12.6 --shell fish | source",
            "  PowerShell  gpu-ci env cuda@12.6 --shell powershell | Invoke-Expression"
        })
final class EnvCommand extends Subcommand {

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
            throw usage("Give --json or --shell, not both.");
        }
        Host host = host();
        Map<String, String> variables = new TreeMap<>();
        for (ToolchainRequest request : options.requests(wanted)) {
            Environment environment = sources.use(request, host).environment();
            variables.putAll(environment.overrides(host.environment()));
            host = host.withEnvironment(environment.applyTo(host.environment()));
        }
        if (json) {
            sayAsJson(variables);
        } else {
            Shell syntax = shell == null ? Shell.of(host.os()) : shell;
            variables.forEach((name, value) -> say(syntax.export(name, value)));
        }
        return ExitCode.OK;
    }
}
