package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.cli.support.HostedCommand;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "list", description = "Lists the toolchains in the store, and those installed on this machine.")
final class ListCommand implements Callable<Integer> {
    private static final String ROW = "%-7s %-11s %-12s %8s  %-11s %s%n";

    @ParentCommand
    private HostedCommand gpuCi;

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Host host = gpuCi.host();
        Path store = Toolchains.defaultStore(host);
        List<StoredToolchain> stored =
                new Toolchains(host, store, ToolchainSettings.defaults(), Progress.SILENT).list();
        List<Preinstalled> preinstalled = Toolchains.preinstalled(host);

        PrintWriter out = command.commandLine().getOut();
        if (!stored.isEmpty() || !preinstalled.isEmpty()) {
            out.printf(ROW, "KIND", "VERSION", "SOURCE", "SIZE", "LAST USED", "HOME");
        }
        for (Preinstalled each : preinstalled) {
            out.printf(ROW, each.kind().id(), each.version(), Source.SYSTEM.id(), "", "", each.home());
        }
        for (StoredToolchain each : stored) {
            String day = Instant.ofEpochMilli(each.lastUsedEpochMillis())
                    .atZone(ZoneId.systemDefault())
                    .toLocalDate()
                    .toString();
            out.printf(
                    ROW,
                    each.kind().id(),
                    each.version(),
                    each.source().id(),
                    Sizes.format(each.bytes()),
                    each.inUse() ? "in use" : day,
                    each.home());
            if (!each.components().isEmpty()) {
                out.println("        with " + String.join(", ", each.components()));
            }
        }
        if (stored.isEmpty()) {
            out.println("The store in " + store + " is empty.");
        }
        out.flush();
        return CommandLine.ExitCode.OK;
    }
}
