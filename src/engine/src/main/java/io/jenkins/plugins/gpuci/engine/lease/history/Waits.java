package io.jenkins.plugins.gpuci.engine.lease.history;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** How long some requests waited, as counts in classes that are each a tenth wider than the last. */
public final class Waits {
    static final int JOB_LIMIT = 10;
    private static final double GROWTH = 1.1;

    final SortedMap<Integer, Long> classes = new TreeMap<>();
    final Set<String> jobs = new LinkedHashSet<>();
    long worstMillis;

    void add(String job, long millis) {
        classes.merge((int) Math.round(Math.log1p(millis) / Math.log(GROWTH)), 1L, Long::sum);
        worstMillis = Math.max(worstMillis, millis);
        if (jobs.size() < JOB_LIMIT) {
            jobs.add(job);
        }
    }

    public void addAll(Waits other) {
        other.classes.forEach((size, count) -> classes.merge(size, count, Long::sum));
        worstMillis = Math.max(worstMillis, other.worstMillis);
        jobs.addAll(other.jobs);
    }

    public long count() {
        return classes.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Within 5%. Of an even number of waits, it is the lower of the middle two. */
    public long medianMillis() {
        long toGo = (count() + 1) / 2;
        for (Map.Entry<Integer, Long> each : classes.entrySet()) {
            toGo -= each.getValue();
            if (toGo <= 0) {
                return Math.min(Math.round(Math.pow(GROWTH, each.getKey()) - 1), worstMillis);
            }
        }
        return 0;
    }

    public long worstMillis() {
        return worstMillis;
    }

    /** The full names of some of the jobs that asked. A label is a job's own text, to show only to its readers. */
    public Set<String> jobs() {
        return Collections.unmodifiableSet(jobs);
    }
}
