package io.jenkins.plugins.gpuci.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.cli.support.HostedCommand;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "probe", description = "Shows this machine's cards, and the labels that it would get as an agent.")
final class ProbeCommand implements Callable<Integer> {
    @ParentCommand
    private HostedCommand gpuCi;

    @Spec
    private CommandSpec command;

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
            throw new ParameterException(command.commandLine(), "--sysroot names no folder: " + sysroot);
        }
        Inventory inventory = MachineProbe.inventory(
                sysroot == null ? gpuCi.host() : gpuCi.host().withRoot(sysroot));
        PrintWriter out = command.commandLine().getOut();
        if (json) {
            out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(toMap(inventory)));
        } else {
            print(inventory, out);
        }
        out.flush();
        return CommandLine.ExitCode.OK;
    }

    private static Map<String, Object> toMap(Inventory inventory) {
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("gpus", inventory.cards().stream().map(CardLabels::toMap).toList());
        result.put("labels", inventory.labels());
        result.put("problems", inventory.problems());
        return result;
    }

    private static void print(Inventory inventory, PrintWriter out) {
        if (inventory.cards().isEmpty()) {
            out.println("No cards found.");
        }
        for (Card card : inventory.cards()) {
            out.println(Stream.of(
                            card.displayName(),
                            card.arch(),
                            card.memoryMiB() == null ? null : card.memoryMiB() + " MiB",
                            card.driverVersion() == null ? null : "driver " + card.driverVersion(),
                            card.id(),
                            card.usable() ? null : "UNUSABLE: " + card.fault())
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(", ")));
        }
        out.println("Labels: " + String.join(" ", inventory.labels()));
        inventory.problems().forEach(problem -> out.println("Problem: " + problem));
    }
}
