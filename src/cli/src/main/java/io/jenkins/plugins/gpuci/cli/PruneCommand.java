package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Pruner;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "prune", description = "Removes toolchains from the store, never one that a running build uses.")
final class PruneCommand extends Subcommand {

    @Option(
            names = "--unused-days",
            paramLabel = "N",
            defaultValue = "30",
            description = "Removes what was not used for this many days (default: ${DEFAULT-VALUE}).")
    private int unusedDays;

    @Option(
            names = "--max-size",
            paramLabel = "SIZE",
            description = "Also removes what was used longest ago, until the store is within a size such as 20GB.")
    private String maxSize;

    @Option(names = "--all", description = "Removes everything that is not in use.")
    private boolean all;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (unusedDays < 0) {
            throw usage("--unused-days cannot be negative.");
        }

        Toolchains toolchains =
                new Toolchains(host(), Toolchains.defaultStore(host()), ToolchainSettings.defaults(), Progress.SILENT);
        long limit = checked(command, () -> maxSize == null ? Long.MAX_VALUE : Sizes.parse(maxSize));
        Pruner.Pruned result = toolchains.prune(Duration.ofDays(all ? 0 : unusedDays), limit);

        for (StoredToolchain removed : result.removed()) {
            say("Removed " + removed.kind().displayName() + " " + removed.version() + " from " + removed.home());
        }
        for (StoredToolchain foreign : result.foreign()) {
            say("Kept " + foreign.home() + ", which is another user's. Prune as its owner to remove it.");
        }
        for (String path : result.inUse()) {
            say("Left " + path + ", which a running program uses. Prune again once that has ended.");
        }
        List<StoredToolchain> kept = toolchains.list();
        long inUse = kept.stream().filter(StoredToolchain::inUse).count();
        say("Freed " + Sizes.format(result.freedBytes()) + ". Toolchains kept: " + kept.size() + " ("
                + Sizes.format(result.remainingBytes()) + "), of which in use: " + inUse + ".");
        return ExitCode.OK;
    }
}
