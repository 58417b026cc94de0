package io.jenkins.plugins.gpuci.engine.card.nvidia;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.Occupant;
import io.jenkins.plugins.gpuci.engine.card.spi.VendorTools;
import io.jenkins.plugins.gpuci.engine.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What {@code nvidia-smi} tells of memory. A call costs 30 ms or more, so idle cards get only one between them. */
record NvidiaOccupancy(VendorTools tools, Path program) {
    private static final String MEMORY = "--query-gpu=uuid,pci.bus_id,memory.used";
    private static final String PROCESSES = "--query-compute-apps=gpu_uuid,pid,process_name,used_memory";
    private static final String CSV = "--format=csv,noheader,nounits";
    private static final Pattern MEMORY_ROW = Pattern.compile("(?m)^(GPU-\\S+), (\\S+), (\\d{1,9})$");
    private static final Pattern PROCESS_ROW =
            Pattern.compile("(?m)^(GPU-\\S+), (\\d{1,10}), (.*), (?:(\\d{1,9})|[^,\\r\\n]*)$");

    Map<String, Occupancy> read(List<Card> cards) throws InterruptedException {
        Command.Completed all = ask(MEMORY, CSV);
        Map<String, Integer> whole = new HashMap<>();
        Map<String, Occupancy> found = new HashMap<>();
        List<String> doubtfulSlices = new ArrayList<>();
        for (Card card : cards) {
            boolean slice = card.migProfile() != null;
            // One lost card fails the query for all, but the others still answer for themselves.
            Command.Completed answer = all.succeeded() || slice ? all : ask("-i", card.id(), MEMORY, CSV);
            Optional<Integer> used = usedOfPhysicalCard(card, answer.output());
            if (!slice) {
                used.ifPresent(mebibytes -> whole.put(card.id(), mebibytes));
            } else if (used.filter(Occupancy::isIdle).isPresent()) {
                found.put(card.id(), new Occupancy(0, List.of()));
            } else {
                doubtfulSlices.add(card.id());
            }
        }
        String processes = whole.values().stream().allMatch(Occupancy::isIdle)
                ? ""
                : ask(PROCESSES, CSV).output();
        whole.forEach((id, used) ->
                found.put(id, new Occupancy(used, Occupancy.isIdle(used) ? List.of() : occupants(id, processes))));
        if (!doubtfulSlices.isEmpty()) {
            MigTable table = new MigTable(ask("-L").output(), ask().output());
            doubtfulSlices.forEach(id -> table.of(id).ifPresent(occupancy -> found.put(id, occupancy)));
        }
        return found;
    }

    private static Optional<Integer> usedOfPhysicalCard(Card card, String rows) {
        return MEMORY_ROW
                .matcher(rows)
                .results()
                .filter(row -> card.migProfile() == null ? row.group(1).equals(card.id()) : isInSlotOf(card, row))
                .map(row -> Integer.valueOf(row.group(3)))
                .findFirst();
    }

    /** Queries pad the PCI domain to eight digits. */
    private static boolean isInSlotOf(Card card, MatchResult row) {
        return card.busId() != null && row.group(2).toLowerCase(Locale.ROOT).endsWith(card.busId());
    }

    private static List<Occupant> occupants(String id, String rows) {
        return PROCESS_ROW
                .matcher(rows)
                .results()
                .filter(row -> row.group(1).equals(id))
                .map(row -> Occupant.running(
                        Long.parseLong(row.group(2)),
                        row.group(3),
                        row.group(4) == null ? null : Integer.valueOf(row.group(4))))
                .toList();
    }

    private Command.Completed ask(String... arguments) throws InterruptedException {
        try {
            return tools.run(program, arguments);
        } catch (IOException hungOrGone) {
            return new Command.Completed(1, "");
        }
    }
}
