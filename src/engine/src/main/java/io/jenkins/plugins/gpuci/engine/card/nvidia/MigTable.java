package io.jenkins.plugins.gpuci.engine.card.nvidia;

import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import io.jenkins.plugins.gpuci.engine.card.Occupant;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The memory of MIG slices, which no query gives. Slices of one GPU instance share its memory and so its occupants.
 *
 * @param listing the output of {@code nvidia-smi -L}, which gives a slice's numbers for its UUID
 * @param table the output of plain {@code nvidia-smi}
 */
record MigTable(String listing, String table) {
    private static final Pattern LISTED = Pattern.compile("(?m)^GPU (\\d+):|Device +(\\d+): \\(UUID: (\\S+)\\)");

    /** Card, GPU instance, compute instance, device; memory used. */
    private static final Pattern SLICE =
            Pattern.compile("(?m)^\\| +(\\d+) +(\\d+) +\\d+ +(\\d+) +\\| +(\\d{1,9})MiB /");

    /** Card, GPU instance, compute instance, pid, type, program, memory. */
    private static final Pattern PROCESS =
            Pattern.compile("(?m)^\\| +(\\d+) +(\\d+) +\\d+ +(\\d{1,10}) +[A-Z+]+ +(.*?) +(\\d{1,9})MiB \\|");

    Optional<Occupancy> of(String uuid) {
        String card = "";
        for (Matcher line = LISTED.matcher(listing); line.find(); ) {
            if (line.group(1) != null) {
                card = line.group(1);
            } else if (line.group(3).equals(uuid)) {
                return of(card, line.group(2));
            }
        }
        return Optional.empty();
    }

    private Optional<Occupancy> of(String card, String device) {
        return SLICE.matcher(table)
                .results()
                .filter(row -> row.group(1).equals(card) && row.group(3).equals(device))
                .findFirst()
                .map(row -> new Occupancy(Integer.parseInt(row.group(4)), occupants(row)));
    }

    private List<Occupant> occupants(MatchResult slice) {
        return PROCESS.matcher(table)
                .results()
                .filter(row ->
                        row.group(1).equals(slice.group(1)) && row.group(2).equals(slice.group(2)))
                .map(row -> Occupant.running(Long.parseLong(row.group(3)), row.group(4), Integer.valueOf(row.group(5))))
                .toList();
    }
}
