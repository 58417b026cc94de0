package io.jenkins.plugins.gpuci.cli;

import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "probe", description = "Shows this machine's cards, and the labels that it would get as an agent.")
final class ProbeCommand extends Subcommand {

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Option(
            names = "--sysroot",
            paramLabel = "DIR",
            description = "Reads /sys, /dev, /etc, /opt and /usr/local under this folder.")
    private Path sysroot;

    /** A broken driver is an answer too, so this succeeds whatever it finds. */
    @Override
    public Integer call() throws IOException, InterruptedException {
        if (sysroot != null && !Files.isDirectory(sysroot)) {
            throw usage("--sysroot names no folder: " + sysroot);
        }
        Inventory inventory = MachineProbe.inventory(sysroot == null ? host() : host().withRoot(sysroot));
        if (json) {
            sayAsJson(toMap(inventory));
        } else {
            print(inventory);
        }
        return ExitCode.OK;
    }

    private static Map<String, Object> toMap(Inventory inventory) {
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("gpus", inventory.cards().stream().map(CardLabels::toMap).toList());
        result.put("labels", inventory.labels());
        result.put("problems", inventory.problems());
        return result;
    }

    private void print(Inventory inventory) {
        if (inventory.cards().isEmpty()) {
            say("No cards found.");
        }
        for (Card card : inventory.cards()) {
            say(Stream.of(
                            card.displayName(),
                            card.arch(),
                            card.memoryMiB() == null ? null : card.memoryMiB() + " MiB",
                            card.driverVersion() == null ? null : "driver " + card.driverVersion(),
                            card.id(),
                            card.usable() ? null : "UNUSABLE: " + card.fault())
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(", ")));
        }
        say("Labels: " + String.join(" ", inventory.labels()));
        inventory.problems().forEach(problem -> say("Problem: " + problem));
    }
}
