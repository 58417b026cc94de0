package io.jenkins.plugins.gpuci.engine.card;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The Slurm job that a process runs in.
 *
 * @param restarts how often it has been requeued, which keeps its id but not its cards
 * @param endEpochSeconds null if it has no time limit, or Slurm did not tell
 */
public record SlurmJob(String id, int restarts, Long endEpochSeconds) implements Serializable {
    private static final Duration SQUEUE_DEADLINE = Duration.ofSeconds(5);

    /** Slurm says that a job with no limit ends this long after its start. */
    private static final Duration UNLIMITED = Duration.ofDays(365);

    public SlurmJob {
        Objects.requireNonNull(ReportLimits.token(id), "A Slurm job's id is one word");
    }

    /** Before Slurm 23.02 this asks the controller, so call it once for a process, and not for every probe. */
    public static Optional<SlurmJob> around(Host host) throws InterruptedException {
        Optional<String> id = idAround(host);
        if (id.isEmpty()) {
            return Optional.empty();
        }
        int restarts = number(host, "SLURM_RESTART_COUNT").orElse(0L).intValue();
        return Optional.of(
                new SlurmJob(id.get(), restarts, endOf(host, id.get()).orElse(null)));
    }

    /** The shell that {@code salloc} starts has the id too, but is on none of the job's nodes. */
    public static Optional<String> idAround(Host host) {
        return host.variable("SLURMD_NODENAME")
                .flatMap(node -> number(host, "SLURM_JOB_ID"))
                .map(String::valueOf);
    }

    public Optional<Instant> end() {
        return Optional.ofNullable(endEpochSeconds).map(Instant::ofEpochSecond);
    }

    /** Asks the controller, which gives a job that it is ending the same state whatever the reason. */
    public boolean isPreempted(Host host) throws InterruptedException {
        return ask(host, id, "--Format=JobID,PreemptTime")
                .flatMap(row -> number(row[1]))
                .isPresent();
    }

    private static Optional<Long> endOf(Host host, String id) throws InterruptedException {
        Optional<Long> told = number(host, "SLURM_JOB_END_TIME");
        if (told.isEmpty()) {
            return askForEnd(host, id);
        }
        return limit(number(host, "SLURM_JOB_START_TIME"), told);
    }

    private static Optional<Long> limit(Optional<Long> start, Optional<Long> end) {
        return end.filter(time -> start.isEmpty() || time - start.get() < UNLIMITED.toSeconds());
    }

    private static Optional<Long> askForEnd(Host host, String id) throws InterruptedException {
        return ask(host, id, "--format=%A %S %e")
                .filter(row -> row.length == 3)
                .flatMap(row -> limit(number(row[1]), number(row[2])));
    }

    /** The job's row of {@code squeue}, in a format that begins with its id. */
    private static Optional<String[]> ask(Host host, String id, String format) throws InterruptedException {
        Optional<Path> squeue = host.which("squeue");
        if (squeue.isEmpty()) {
            return Optional.empty();
        }
        Map<String, String> environment = new HashMap<>(host.environment());
        // A person's own defaults could filter the job out.
        environment.keySet().removeIf(name -> name.startsWith("SQUEUE_"));
        environment.put("SLURM_TIME_FORMAT", "%s");
        List<String> arguments = List.of("--noheader", "--jobs=" + id, format);
        try {
            // An array's id lists all of its tasks.
            return new Command(squeue.get().toString(), arguments, environment, SQUEUE_DEADLINE)
                    .run()
                    .output()
                    .lines()
                    .map(line -> line.split(" +"))
                    .filter(row -> row.length > 1 && row[0].equals(id))
                    .findFirst();
        } catch (IOException noAnswer) {
            return Optional.empty();
        }
    }

    private static Optional<Long> number(Host host, String variable) {
        return host.variable(variable).flatMap(SlurmJob::number);
    }

    private static Optional<Long> number(String text) {
        return text.matches("\\d{1,12}") ? Optional.of(Long.valueOf(text)) : Optional.empty();
    }
}
