package io.jenkins.plugins.gpuci.engine.host.process;

import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** What Linux's {@code /proc} tells of processes. Streams, since an interrupt would close a channel. */
public final class ProcFiles {
    private static final File PROC = new File(File.separator + "proc");
    private static final int LISTINGS = 3;
    private static final int READINGS = 10;
    private static final Duration BETWEEN_READINGS = Duration.ofMillis(2);
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Set<Long> STUCK = ConcurrentHashMap.newKeySet();
    private static final Executor READERS = Executors.newCachedThreadPool(DaemonThreads.named("/proc reader"));

    private ProcFiles() {}

    /** Lists again for newcomers, since a process that detaches itself forks and exits between listing and reading. */
    static List<ProcessTable.Row> scan() {
        List<ProcessTable.Row> rows = new ArrayList<>();
        Set<Long> listed = new HashSet<>();
        for (int listing = 0; listing < LISTINGS; listing++) {
            int before = listed.size();
            pids().filter(listed::add).forEach(pid -> row(pid).ifPresent(rows::add));
            if (listed.size() == before) {
                break;
            }
        }
        return rows;
    }

    /** Those that may be any lease's: dying ones, and those whose variables a scan could not read in time. */
    static Stream<Long> silent() {
        return pids().filter(pid -> STUCK.contains(pid)
                || ProcStat.of(pid).filter(ProcStat::isDying).isPresent());
    }

    /** The marks of a process, or of its nearest ancestor that has any. Empty if its variables cannot be read. */
    public static Optional<List<String>> marks(long pid) {
        return ProcStat.of(pid).flatMap(stat -> environment(pid, stat)
                .map(LeaseMark::in)
                .map(own -> own.isEmpty() ? marks(stat.parentPid()).orElse(own) : own));
    }

    /** Whether a process sees the files that this one does, as a container's does not. False if that cannot be read. */
    public static boolean sharesOurMounts(long pid) {
        try {
            return Files.readSymbolicLink(PROC.toPath().resolve(pid + "/ns/mnt"))
                    .equals(Files.readSymbolicLink(PROC.toPath().resolve("self/ns/mnt")));
        } catch (IOException goneOrAnotherUsers) {
            return false;
        }
    }

    /** The first 15 bytes of its program's name, which anyone may read. */
    public static Optional<String> name(long pid) {
        return ProcStat.of(pid).map(ProcStat::name);
    }

    private static Stream<Long> pids() {
        return Stream.of(Objects.requireNonNullElse(PROC.list(), new String[0]))
                .filter(name -> Character.isDigit(name.charAt(0)))
                .map(Long::valueOf);
    }

    private static Optional<ProcessTable.Row> row(long pid) {
        return ProcStat.of(pid)
                .map(stat -> new ProcessTable.Row(
                        pid, stat.parentPid(), environment(pid, stat).orElse(Map.of())));
    }

    /** A process that is stuck in a driver may hold the lock on its memory, and then a reading never returns. */
    private static Optional<Map<String, String>> environment(long pid, ProcStat stat) {
        if (STUCK.contains(pid)) {
            return Optional.empty();
        }
        var reading = CompletableFuture.supplyAsync(() -> readEnvironment(pid, stat), READERS);
        reading.copy()
                .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (!reading.isDone()) {
            STUCK.add(pid);
            reading.whenComplete((variables, failure) -> STUCK.remove(pid));
        }
        return reading.getNow(Optional.empty());
    }

    /** While a process replaces its program, its variables read as empty or cut short. */
    private static Optional<Map<String, String>> readEnvironment(long pid, ProcStat stat) {
        String text = "";
        for (int reading = 0; reading < READINGS && stat.shouldHaveVariables(); reading++) {
            try (InputStream in = new FileInputStream(new File(PROC, pid + "/environ"))) {
                text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            } catch (IOException goneOrAnotherUsers) {
                return Optional.empty();
            }
            if (text.endsWith("\0")
                    || ProcStat.of(pid).filter(ProcStat::shouldHaveVariables).isEmpty()) {
                break;
            }
            LockSupport.parkNanos(BETWEEN_READINGS.toNanos());
        }
        Map<String, String> variables = new HashMap<>();
        for (String entry : text.split("\0")) {
            int equals = entry.indexOf('=');
            if (equals > 0) {
                variables.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
            }
        }
        return Optional.of(variables);
    }
}
