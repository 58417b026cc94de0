package io.jenkins.plugins.gpuci.engine.cell;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * When a cell was in which phase, and when it waited. It never changes, since its build may be saved at any moment, and it is
 * no record, since XStream cannot read those. Times are in milliseconds since the epoch.
 */
public final class Phases {
    /** A queue takes about so long to serve a request that nothing holds up. */
    private static final long SHORTEST_WAIT = 1000;

    /** A loop may mark any number of phases, and Jenkins writes a build's record at every step. */
    private static final int MOST_MARKS = 300;

    private static final String LATER_PHASES = "later phases";

    static final Phases EMPTY = new Phases(List.of());

    private static final class Mark {
        private final String phase;
        private final boolean waiting;
        private final long time;
        private final long log;

        Mark(String phase, boolean waiting, long time, long log) {
            this.phase = phase;
            this.waiting = waiting;
            this.time = time;
            this.log = log;
        }
    }

    private final ArrayList<Mark> marks;

    private Phases(List<Mark> marks) {
        this.marks = new ArrayList<>(marks);
    }

    /** For phases of which only the lengths are known. */
    static Phases endingAt(long end, Map<String, Long> millisByPhase) {
        long time =
                end - millisByPhase.values().stream().mapToLong(Long::longValue).sum();
        Phases phases = EMPTY;
        for (Map.Entry<String, Long> each : millisByPhase.entrySet()) {
            phases = phases.then(each.getKey(), false, time, 0);
            time += each.getValue();
        }
        return phases;
    }

    Phases then(String phase, boolean waiting, long time, long log) {
        if (marks.size() > MOST_MARKS || endsWith(marks, phase, waiting)) {
            return this;
        }
        List<Mark> longer = new ArrayList<>(marks);
        Mark next = marks.size() == MOST_MARKS
                ? new Mark(LATER_PHASES, false, time, log)
                : new Mark(phase, waiting, time, log);
        Mark last = marks.isEmpty() ? null : marks.get(marks.size() - 1);
        if (last != null && last.waiting && time - last.time < SHORTEST_WAIT) {
            longer.remove(last);
            next = new Mark(next.phase, next.waiting, last.time, last.log);
        }
        if (!endsWith(longer, next.phase, next.waiting)) {
            longer.add(next);
        }
        return new Phases(longer);
    }

    List<PhaseSpan> spansUntil(long end) {
        List<PhaseSpan> spans = new ArrayList<>();
        for (int place = 0; place < marks.size(); place++) {
            Mark mark = marks.get(place);
            long next = place + 1 < marks.size() ? marks.get(place + 1).time : end;
            spans.add(new PhaseSpan(mark.phase, mark.waiting, mark.time, Math.max(next, mark.time), mark.log));
        }
        return spans;
    }

    /** All waits count together, as "waiting". Time outside any phase is left out. */
    static Map<String, Long> millisByPhase(List<PhaseSpan> spans) {
        Map<String, Long> sums = new LinkedHashMap<>();
        spans.forEach(span -> sums.merge(span.waiting() ? "waiting" : span.phase(), span.millis(), Long::sum));
        sums.remove("");
        return sums;
    }

    private static boolean endsWith(List<Mark> marks, String phase, boolean waiting) {
        Mark last = marks.isEmpty() ? null : marks.get(marks.size() - 1);
        return last != null && last.phase.equals(phase) && last.waiting == waiting;
    }
}
