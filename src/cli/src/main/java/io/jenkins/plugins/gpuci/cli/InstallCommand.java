package io.jenkins.plugins.gpuci.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jenkins.plugins.gpuci.cli.support.HostedCommand;
import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.cli.support.Usage;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "install", description = "Installs a toolchain into the store, without root.")
final class InstallCommand implements Callable<Integer> {
    @ParentCommand
    private HostedCommand gpuCi;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "KIND@VERSION", description = "Such as cuda@12.1, rocm@6.0.2 or opencl@latest.")
    private String wanted;

    @Mixin
    private RequestOptions options;

    @Option(
            names = "--platform",
            paramLabel = "NAME",
            description =
                    "linux-x86_64, linux-sbsa, linux-aarch64 (Jetson) or windows-x86_64 (default: this machine's).")
    private String platformName;

    @Option(names = "--dry-run", description = "Reads the indexes and shows what would be downloaded.")
    private boolean dryRun;

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Mixin
    private SourceOptions sources;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Host host = gpuCi.host();
        ToolchainRequest request = options.requests(List.of(wanted)).get(0);
        Optional<Platform> chosen = Usage.checked(
                command, () -> platformName == null ? Optional.empty() : Optional.of(Platform.parse(platformName)));
        Platform platform = chosen.isPresent() ? chosen.get() : Platform.of(host);
        Toolchains toolchains = sources.toolchains(host);
        Toolchain toolchain =
                dryRun ? toolchains.plan(request, platform) : toolchains.install(request, Hold.NONE, platform);
        if (!dryRun && chosen.isEmpty()) {
            SourceOptions.explain(toolchain, host, toolchains);
        }
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.println(toJson(toolchain, host).toPrettyString());
        } else {
            print(toolchain, out);
        }
        out.flush();
        return CommandLine.ExitCode.OK;
    }

    private void print(Toolchain toolchain, PrintWriter out) {
        printFolder(toolchain, out);
        ChosenCompiler compiler = toolchain.hostCompiler();
        if (compiler != null) {
            out.println("Its host compiler is " + compiler + ": " + compiler.cxx());
        }
    }

    private void printFolder(Toolchain toolchain, PrintWriter out) {
        if (!dryRun || toolchain.archives().isEmpty()) {
            out.println(toolchain + " is in " + toolchain.home());
            return;
        }
        out.println(toolchain + " would go in " + toolchain.home());
        for (Archive archive : toolchain.archives()) {
            out.printf("%9s  %s%n", size(archive.knownSize()), archive.url());
        }
        out.printf("%9s  in all%n", size(Archive.totalSize(toolchain.archives())));
    }

    private static String size(long bytes) {
        return bytes == 0 ? "unknown" : Sizes.format(bytes);
    }

    private static ObjectNode toJson(Toolchain toolchain, Host host) {
        ObjectNode result = Json.MAPPER
                .createObjectNode()
                .put("version", toolchain.version())
                .put("source", toolchain.source().id())
                .put("home", toolchain.home());
        ArrayNode archives = result.putArray("archives");
        for (Archive archive : toolchain.archives()) {
            archives.addObject()
                    .put("url", archive.url())
                    .put("size", archive.size())
                    .put("sha256", archive.sha256());
        }
        Environment environment = toolchain.environment();
        environment
                .overrides(environment.os() == host.os() ? host.environment() : Map.of())
                .forEach(result.putObject("env")::put);
        return result;
    }
}
