package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "list", description = "Lists the toolchains in the store, and those installed on this machine.")
final class ListCommand extends Subcommand {
    private static final String ROW = "%-7s %-11s %-12s %8s  %-11s %s";

    @Override
    public Integer call() throws IOException, InterruptedException {

        Path store = Toolchains.defaultStore(host());
        List<StoredToolchain> stored =
                new Toolchains(host(), store, ToolchainSettings.defaults(), Progress.SILENT).list();
        List<Preinstalled> preinstalled = Toolchains.preinstalled(host());

        if (!stored.isEmpty() || !preinstalled.isEmpty()) {
            say(String.format(ROW, "KIND", "VERSION", "SOURCE", "SIZE", "LAST USED", "HOME"));
        }
        for (Preinstalled each : preinstalled) {
            say(String.format(ROW, each.kind().id(), each.version(), Source.SYSTEM.id(), "", "", each.home()));
        }
        for (StoredToolchain each : stored) {
            String day = Instant.ofEpochMilli(each.lastUsedEpochMillis())
                    .atZone(ZoneId.systemDefault())
                    .toLocalDate()
                    .toString();
            say(String.format(
                    ROW,
                    each.kind().id(),
                    each.version(),
                    each.source().id(),
                    Sizes.format(each.bytes()),
                    each.inUse() ? "in use" : day,
                    each.home()));
            if (!each.components().isEmpty()) {
                say("        with " + String.join(", ", each.components()));
            }
        }
        if (stored.isEmpty()) {
            say("The store in " + store + " is empty.");
        }
        return ExitCode.OK;
    }
}
