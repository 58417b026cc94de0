package io.jenkins.plugins.gpuci.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jenkins.plugins.gpuci.cli.support.SourceOptions;
import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "install", description = "Installs a toolchain into the store, without root.")
final class InstallCommand extends Subcommand {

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
        Host host = host();
        ToolchainRequest request = options.requests(List.of(wanted)).get(0);
        Platform platform =
                platformName == null ? Platform.of(host) : checked(command, () -> Platform.parse(platformName));
        Toolchains toolchains = sources.toolchains(host);
        Toolchain toolchain =
                dryRun ? toolchains.plan(request, platform) : toolchains.install(request, Hold.NONE, platform);
        if (!dryRun && platformName == null) {
            SourceOptions.explain(toolchain, host, toolchains);
        }
        if (json) {
            sayAsJson(toJson(toolchain, host));
        } else {
            printFolder(toolchain);
            Optional.ofNullable(toolchain.hostCompiler())
                    .ifPresent(compiler -> say("Its host compiler is " + compiler + ": " + compiler.cxx()));
        }
        return ExitCode.OK;
    }

    private void printFolder(Toolchain toolchain) {
        if (!dryRun || toolchain.archives().isEmpty()) {
            say(toolchain + " is in " + toolchain.home());
            return;
        }
        say(toolchain + " would go in " + toolchain.home());
        for (Archive archive : toolchain.archives()) {
            say(String.format("%9s  %s", size(archive.knownSize()), archive.url()));
        }
        say(String.format("%9s  in all", size(Archive.totalSize(toolchain.archives()))));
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
