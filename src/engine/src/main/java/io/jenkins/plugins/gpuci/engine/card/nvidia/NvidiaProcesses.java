package io.jenkins.plugins.gpuci.engine.card.nvidia;

import io.jenkins.plugins.gpuci.engine.card.spi.ProcessListing;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows {@code nvidia-smi -q}. Unlike a query of compute processes, it lists graphics ones too, and it reports on an
 * idle card, which tells that from a driver that has stopped answering.
 */
final class NvidiaProcesses {
    /** The shortest program that launches a kernel has an H200 open for 100 ms or more. Each listing can hold it up. */
    private static final int INTERVAL_MILLIS = 60;

    private static final Pattern CARD = Pattern.compile("GPU (\\p{XDigit}+:\\S+)");
    private static final Pattern USED = Pattern.compile(" {8}Used +: (?:(\\d{1,9}) MiB|.*)");
    private static final Pattern PROCESSES = Pattern.compile(" {4}Processes *(?:: (.*))?");
    private static final Pattern PROCESS = Pattern.compile(" +Process ID +: (\\d{1,10})");

    /** A context takes hundreds. A process that only asks about the devices takes four. */
    private static final int LESS_THAN_A_CONTEXT_MIB = 64;

    /** For each card, the least that was in use since it last had a process. */
    private final Map<String, Integer> idleMiB = new HashMap<>();

    static void list(Host host, Path program, Predicate<ProcessListing> sink) throws IOException {
        Process process = host.process(
                        List.of(program.toString(), "-q", "-d", "PIDS,MEMORY", "-lms", String.valueOf(INTERVAL_MILLIS)))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            new NvidiaProcesses().read(lines, sink);
        } finally {
            process.destroyForcibly();
        }
    }

    /** An empty line ends each card's section. */
    void read(BufferedReader lines, Predicate<ProcessListing> sink) throws IOException {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            Matcher card = CARD.matcher(line);
            if (card.matches()) {
                List<String> section =
                        lines.lines().takeWhile(each -> !each.isEmpty()).toList();
                if (!sink.test(listing(String.valueOf(NvidiaListing.busId(card.group(1))), section))) {
                    return;
                }
            }
        }
    }

    /** In some containers, and under WSL, the list stays empty. Memory that grows meanwhile gives that away. */
    private ProcessListing listing(String place, List<String> section) {
        List<Long> pids = matching(PROCESS, section).map(Long::valueOf).toList();
        // Before Volta, the server of MPS is listed in place of its clients.
        boolean listed = (!pids.isEmpty() || matching(PROCESSES, section).anyMatch("None"::equals))
                && section.stream().noneMatch(line -> line.endsWith("nvidia-cuda-mps-server"));
        // The first figure is the card's own memory.
        Optional<Integer> used = matching(USED, section)
                .findFirst()
                .filter(figure -> !figure.isEmpty())
                .map(Integer::valueOf);
        if (!pids.isEmpty()) {
            idleMiB.remove(place);
        }
        boolean accountedFor = used.isPresent()
                && (!pids.isEmpty()
                        || used.get() <= idleMiB.merge(place, used.get(), Math::min) + LESS_THAN_A_CONTEXT_MIB);
        return new ProcessListing(place, pids, listed && accountedFor, true);
    }

    private static Stream<String> matching(Pattern pattern, List<String> lines) {
        return lines.stream()
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(line -> Objects.toString(line.group(1), ""));
    }
}
