package io.jenkins.plugins.gpuci.engine.card.nvidia;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One long-running {@code nvidia-smi}, whose readings cost a hundredth of what a call for each would. */
final class NvidiaLoop implements CardVendor.Meter {
    private static final Logger LOGGER = Logger.getLogger(NvidiaLoop.class.getName());
    private static final Pattern ROW = Pattern.compile("(GPU-\\S+), ([^,]*), ([^,]*)");
    private static final Duration BEFORE_RETRYING = Duration.ofSeconds(10);

    private final Consumer<CardSample> sink;
    private final Set<String> covered = new TreeSet<>();
    private Host host;
    private List<String> ids = List.of();
    private Process process;
    private long startedNanos;

    NvidiaLoop(Consumer<CardSample> sink) {
        this.sink = sink;
    }

    @Override
    public synchronized List<Card> watch(Host machine, List<Card> cards) {
        host = machine;
        ids = cards.stream()
                .filter(card -> card.migProfile() == null)
                .map(Card::id)
                .toList();
        return cards.stream().filter(card -> card.migProfile() != null).toList();
    }

    /**
     * Moves a step towards covering the watched cards. Cards are named because one that is lost
     * fails a query for all. They stay covered for as long as any is wanted, since their next lease is seldom far off.
     */
    @Override
    public synchronized void sample() {
        if (ids.isEmpty()) {
            stop();
        } else if (process != null && process.isAlive()) {
            // One that is stuck in the driver outlives this, and so is never joined by a second.
            if (!covered.containsAll(ids)) {
                process.destroyForcibly();
            }
        } else if (!covered.containsAll(ids)) {
            covered.addAll(ids);
            start();
        } else if (System.nanoTime() - startedNanos > BEFORE_RETRYING.toNanos()) {
            covered.retainAll(ids);
            start();
        }
    }

    @Override
    public synchronized void stop() {
        ids = List.of();
        covered.clear();
        if (process != null) {
            process.destroyForcibly();
        }
    }

    private void start() {
        startedNanos = System.nanoTime();
        Optional<Path> program = NvidiaProbe.locate(host);
        if (program.isEmpty()) {
            return;
        }
        List<String> command = List.of(
                program.get().toString(),
                "-i",
                String.join(",", covered),
                "--query-gpu=uuid,utilization.gpu,memory.used",
                "--format=csv,noheader,nounits",
                "--loop-ms=" + INTERVAL_MILLIS);
        try {
            Process started = host.process(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            process = started;
            DaemonThreads.named("sampler").newThread(() -> read(started)).start();
        } catch (IOException e) {
            LOGGER.log(Level.FINE, "Could not start nvidia-smi", e);
        }
    }

    private void read(Process from) {
        try (BufferedReader rows = from.inputReader(StandardCharsets.UTF_8)) {
            for (String line = rows.readLine(); line != null; line = rows.readLine()) {
                Matcher row = ROW.matcher(line);
                if (row.matches()) {
                    sink.accept(new CardSample(
                            row.group(1), System.currentTimeMillis(), number(row.group(2)), number(row.group(3))));
                }
            }
        } catch (IOException e) {
            LOGGER.log(Level.FINEST, "nvidia-smi was stopped", e);
        }
    }

    private static Integer number(String field) {
        return field.matches("\\d{1,9}") ? Integer.valueOf(field) : null;
    }
}
