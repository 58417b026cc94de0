package io.jenkins.plugins.gpuci.engine.cell;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** One cell's way through its phases. It is saved with a Jenkins build, so it is no record and its fields keep their names. */
public final class Cell {
    private static final int LONGEST_REASON = 500;

    public enum Outcome {
        RUNNING,
        PASSED,
        UNSTABLE,
        FAILED,
        STOPPED,
        NOT_STARTED;

        /** @param result one of Jenkins's, such as SUCCESS */
        public static Outcome ofResult(String result) {
            return switch (result) {
                case "SUCCESS" -> PASSED;
                case "UNSTABLE" -> UNSTABLE;
                case "FAILURE" -> FAILED;
                default -> STOPPED;
            };
        }
    }

    /** The phase of a cell that waits for others to end before it may start. */
    private static final String QUEUE = "queue";

    private final String name;
    /** Replaced, never changed, since the build may be saved at any moment. */
    private LinkedHashMap<String, Long> millisByPhase = new LinkedHashMap<>();

    private String phase = "";
    private long phaseStart;
    private Outcome outcome = Outcome.RUNNING;
    private String reason = "";
    private boolean allowedToFail;

    /** Replaced too. Null until there is some. */
    private ArrayList<String> evidence;

    public Cell(String name) {
        this.name = name;
    }

    /** Ends the phase before. An empty name leaves the cell in none. */
    public synchronized void enter(String next) {
        long now = System.currentTimeMillis();
        if (!phase.isEmpty()) {
            LinkedHashMap<String, Long> times = new LinkedHashMap<>(millisByPhase);
            times.merge(phase, now - phaseStart, Long::sum);
            millisByPhase = times;
        }
        phase = next.strip();
        phaseStart = now;
    }

    /** @param excused whether its build's result is left alone, should it not have passed */
    public synchronized void end(Outcome end, String why, boolean excused) {
        allowedToFail = excused && end != Outcome.PASSED;
        enter(phase);
        outcome = end == Outcome.STOPPED && phase.equals(QUEUE) ? Outcome.NOT_STARTED : end;
        String line = why.strip().replaceAll("\\s+", " ");
        reason = line.codePointCount(0, line.length()) <= LONGEST_REASON
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST_REASON)) + "...";
    }

    /** @param of the cell itself, or a suite that it ran */
    public synchronized void addEvidence(String of, String text) {
        List<String> lines = new ArrayList<>(evidence());
        lines.add(of.equals(name) ? text : of + ": " + text);
        evidence = new ArrayList<>(ReportLimits.list(lines));
    }

    public synchronized List<String> evidence() {
        return evidence == null ? List.of() : List.copyOf(evidence);
    }

    public String name() {
        return name;
    }

    public synchronized Outcome outcome() {
        return outcome;
    }

    /** Such as "failed in the build phase: kernel.cu(3): error: expected a ;". */
    public synchronized String status() {
        String where = phase.isEmpty() ? "" : " in the " + phase + " phase";
        String what =
                switch (outcome) {
                    case RUNNING -> "is running" + where;
                    case PASSED -> "passed";
                    case UNSTABLE -> "is unstable";
                    case FAILED -> "failed" + where;
                    case STOPPED -> "was stopped" + where;
                    case NOT_STARTED -> "never started";
                };
        return what + (allowedToFail ? ", which is allowed" : "") + (reason.isEmpty() ? "" : ": " + reason);
    }

    /** Such as "configure 1.5 s, build 12.0 s", for the phases that have ended. */
    public synchronized String times() {
        return millisByPhase.entrySet().stream()
                .map(each -> String.format(Locale.ROOT, "%s %.1f s", each.getKey(), each.getValue() / 1000.0))
                .collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        return name + " " + status();
    }
}
