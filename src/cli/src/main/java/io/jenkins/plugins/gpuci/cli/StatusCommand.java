package io.jenkins.plugins.gpuci.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jenkins.plugins.gpuci.cli.support.Subcommand;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.Occupant;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.lease.file.LeaseStatus;
import io.jenkins.plugins.gpuci.engine.lease.file.LeaseStatus.CardHolding;
import io.jenkins.plugins.gpuci.engine.lease.file.Requester;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows each card's holder and processes, and who waits for a card.")
final class StatusCommand extends Subcommand {

    @Option(names = "--json", description = "Prints the result as JSON.")
    private boolean json;

    @Override
    public Integer call() throws IOException, InterruptedException {

        Inventory inventory = MachineProbe.inventory(host());
        LeaseStatus status = LeaseStatus.read(Toolchains.defaultStore(host()), host(), inventory.cards());
        if (json) {
            sayAsJson(toJson(status).putPOJO("problems", inventory.problems()));
        } else {
            if (status.cards().isEmpty()) {
                say("No cards found.");
            }
            status.cards().forEach(this::print);
            status.waiting().forEach(waiter -> say("Waiting for " + waiter.wants() + ": " + describe(waiter)));
            inventory.problems().forEach(problem -> say("Problem: " + problem));
        }
        return ExitCode.OK;
    }

    private void print(CardHolding card) {
        Requester holder = card.holder();
        String state =
                switch (card.state()) {
                    case FREE -> "free";
                    case LEASED -> holder == null ? "leased" : "leased by " + describe(holder);
                    case ABANDONED -> "its holder was killed; the next lease will end what it left";
                    case FULL -> "too full to be leased";
                    case FAULTY -> "faulty: " + card.card().fault();
                };
        say(LeaseEnvironment.describe(List.of(card.card())) + ": " + state);
        if (!card.leaseProcesses().isEmpty()) {
            say("    Running: " + String.join(", ", card.leaseProcesses()));
        }
        Occupancy occupancy = card.occupancy();
        if (occupancy != null && occupancy.usedMiB() > 0) {
            say("    Memory: "
                    + (occupancy.occupants().isEmpty() ? occupancy.usedMiB() + " MiB in use" : occupancy.describe()));
        }
    }

    private static String describe(Requester requester) {
        Duration age = Duration.ofMillis(Math.max(0, System.currentTimeMillis() - requester.sinceEpochMillis()));
        return requester.user() + " (pid " + requester.pid() + ") in " + requester.directory() + ", for "
                + (age.toMinutes() == 0 ? age.toSeconds() + " s" : age.toMinutes() + " min");
    }

    private static ObjectNode toJson(LeaseStatus status) {
        ObjectNode result = Json.MAPPER.createObjectNode();
        ArrayNode cards = result.putArray("gpus");
        for (CardHolding card : status.cards()) {
            Occupancy occupancy = card.occupancy();
            ArrayNode processes = cards.addObject()
                    .put("id", card.card().id())
                    .put("name", card.card().displayName())
                    .put("state", card.state().name().toLowerCase(Locale.ROOT))
                    .put("fault", card.card().fault())
                    .putPOJO("holder", card.holder())
                    .putPOJO("leaseProcesses", card.leaseProcesses())
                    .put("usedMiB", occupancy == null ? null : Integer.valueOf(occupancy.usedMiB()))
                    .putArray("processes");
            for (Occupant each : occupancy == null ? List.<Occupant>of() : occupancy.occupants()) {
                processes
                        .addObject()
                        .put("pid", each.pid())
                        .put("name", each.name())
                        .put("memoryMiB", each.memoryMiB());
            }
        }
        return result.putPOJO("waiting", status.waiting());
    }
}
