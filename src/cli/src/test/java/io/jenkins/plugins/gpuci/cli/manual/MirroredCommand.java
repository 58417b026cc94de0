package io.jenkins.plugins.gpuci.cli.manual;

import io.jenkins.plugins.gpuci.cli.GpuCi;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code gpu-ci} of the manual's examples: the real one, with the options in {@code MIRRORS} after their own. */
public final class MirroredCommand {
    private MirroredCommand() {}

    public static void main(String[] typed) {
        var parsed = GpuCi.commandLine(Host.current()).parseArgs(typed);
        CommandSpec command = (parsed.hasSubcommand() ? parsed.subcommand() : parsed).commandSpec();
        // It would build the plugin with Maven and never end, so its arguments are only read.
        if (command.name().equals("jenkins")) {
            return;
        }
        List<String> arguments = new ArrayList<>(List.of(typed));
        if (command.findOption("--mirror") != null) {
            int end = arguments.contains("--") ? arguments.indexOf("--") : arguments.size();
            arguments.addAll(end, List.of(System.getenv("MIRRORS").split(" ")));
        }
        GpuCi.main(arguments.toArray(String[]::new));
    }
}
