package io.jenkins.plugins.gpuci.engine.host.process;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.host.process.ProcessTable.Row;
import java.io.File;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The processes that a lease started and that are still there: those that carry its mark, and their descendants. */
public final class Leftovers {
    /** As long as Jenkins gives a process that it has asked to end. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** A driver needs seconds to free a large card, and a process cannot die before that. */
    private static final Duration LIMIT = Duration.ofSeconds(25);

    private static final long LONGEST_PAUSE_MILLIS = 100;
    private static final int SCANS = 5;

    private final ProcessTable table;
    private final Predicate<Row> marked;
    private final Set<ProcessHandle> started;
    private final boolean wrappers;

    public Leftovers(ProcessTable table, String mark) {
        this(table, process -> LeaseMark.in(process.environment()).contains(mark), Set.of(), false);
    }

    private Leftovers(ProcessTable table, Predicate<Row> marked, Set<ProcessHandle> started, boolean wrappers) {
        this.wrappers = wrappers;
        this.table = table;
        this.marked = marked;
        this.started = started;
    }

    /** A command that was cut short, whatever its variables, and its descendants. */
    public static Leftovers of(Process command) {
        return new Leftovers(ProcessTable.local(), process -> false, Set.of(command.toHandle()), false);
    }

    /** Also the shells through which Jenkins's {@code sh} runs its scripts, for when no step will read their result. */
    public Leftovers withWrappers() {
        return new Leftovers(table, marked, started, true);
    }

    /** Each as {@code name (pid N)}. */
    public List<String> find() {
        return names(scan(started));
    }

    /** Named as by {@link #find}, the processes of this machine that are dying or stuck, and so show no mark. */
    public static List<String> silent() {
        return names(ProcFiles.silent()
                .flatMap(pid -> ProcessHandle.of(pid).stream())
                .collect(Collectors.toSet()));
    }

    /**
     * Ends them, even for a thread that is itself being stopped, as by Ctrl-C or a timeout. An interrupt is kept for
     * afterwards.
     *
     * @return those that could not be ended
     */
    public List<String> end() {
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    return end(GRACE, LIMIT);
                } catch (InterruptedException meanwhile) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Asks them to end, forces them after the grace, and waits until they are gone.
     *
     * @param limit counted from the call, as the grace is
     * @return those still there at the limit
     */
    List<String> end(Duration grace, Duration limit) throws InterruptedException {
        long start = System.nanoTime();
        Set<ProcessHandle> certain = started;
        Set<ProcessHandle> asked = Set.of();
        Set<ProcessHandle> seen = scan(certain);
        for (long pause = 0; !seen.isEmpty(); pause = Math.min(2 * pause + 5, LONGEST_PAUSE_MILLIS)) {
            Thread.sleep(pause);
            Set<ProcessHandle> earlier = seen;
            seen = scan(certain);
            // A pid may be reused between a scan and the taking of its handle, but handles differ by start time.
            certain = new LinkedHashSet<>(seen);
            certain.retainAll(earlier);
            Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
            if (elapsed.compareTo(grace) >= 0) {
                certain.forEach(ProcessHandle::destroyForcibly);
            } else if (Collections.disjoint(asked, certain)) {
                // What a process starts after being asked is its clean-up, which may run for as long as it does.
                asked = certain;
                asked.forEach(ProcessHandle::destroy);
            }
            if (elapsed.compareTo(limit) >= 0) {
                break;
            }
        }
        return names(seen);
    }

    /** Known processes are followed by handle: a dying one shows no variables, yet still holds its card's memory. */
    private Set<ProcessHandle> scan(Set<ProcessHandle> known) {
        Set<ProcessHandle> found = new LinkedHashSet<>(known);
        found.removeIf(Leftovers::isGone);
        Set<Long> pids = found.stream().map(ProcessHandle::pid).collect(Collectors.toSet());
        for (int attempt = 0; attempt < SCANS; attempt++) {
            Set<Long> lineage =
                    Lineage.from(marked.or(process -> pids.contains(process.pid())), table.scan(), wrappers);
            lineage.forEach(pid ->
                    ProcessHandle.of(pid).filter(process -> !isGone(process)).ifPresent(found::add));
            // If all that the scan showed have gone since, one of them may have forked first.
            if (lineage.isEmpty() || !found.isEmpty()) {
                break;
            }
        }
        return found;
    }

    /** Java takes a zombie for alive, and a container's first process may never reap it. */
    private static boolean isGone(ProcessHandle process) {
        return ProcStat.of(process.pid()).filter(ProcStat::onlyAwaitsReaping).isPresent() || !process.isAlive();
    }

    private static List<String> names(Set<ProcessHandle> processes) {
        return processes.stream()
                .map(process -> name(process) + " (pid " + process.pid() + ")")
                .toList();
    }

    private static String name(ProcessHandle process) {
        return ProcFiles.name(process.pid())
                .or(() -> process.info().command().map(path -> new File(path).getName()))
                .map(ReportLimits::text)
                .orElse("a process");
    }
}
