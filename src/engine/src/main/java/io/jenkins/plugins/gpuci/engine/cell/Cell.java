package io.jenkins.plugins.gpuci.engine.cell;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** One cell's way through its phases. It is saved with a Jenkins build, so it is no record and its fields keep their names. */
public final class Cell {
    private static final int LONGEST_REASON = 800;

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

    /** The phase that a cell begins in, and stays in while it waits for others to end. */
    private static final String QUEUE = "queue";

    private final String name;
    private Phases phases = Phases.EMPTY;
    private String phase;
    private boolean waiting;

    /** When it last changed, and so when it ended. */
    private long phaseStart;

    private Outcome outcome = Outcome.RUNNING;
    private String reason = "";
    private boolean allowedToFail;

    /** Replaced, never changed, since the build may be saved at any moment. Null until there is some. */
    private ArrayList<String> evidence;

    /** What earlier releases saved in place of the phases. */
    private LinkedHashMap<String, Long> millisByPhase;

    public Cell(String name) {
        this.name = name;
        enter(QUEUE, 0);
    }

    private synchronized Object readResolve() {
        if (phases == null) {
            phases = Phases.endingAt(phaseStart, millisByPhase).then(phase, false, phaseStart, 0);
            millisByPhase = null;
        }
        return this;
    }

    /**
     * Ends the phase before. An empty name leaves the cell in none.
     *
     * @param log how long the build's log is
     */
    public synchronized void enter(String next, long log) {
        phase = next.strip();
        phaseStart = System.currentTimeMillis();
        phases = phases.then(phase, waiting || phase.equals(QUEUE), phaseStart, log);
    }

    /** Says whether it is in line for an agent or for cards. */
    public synchronized void setWaiting(boolean inLine, long log) {
        waiting = inLine;
        enter(phase, log);
    }

    /** @param excused whether its build's result is left alone, should it not have passed */
    public synchronized void end(Outcome end, String why, boolean excused) {
        allowedToFail = excused && end != Outcome.PASSED;
        phaseStart = System.currentTimeMillis();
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

    /** Drops all but its first lines. */
    public synchronized void keepEvidence(int lines) {
        evidence = new ArrayList<>(evidence().stream().limit(lines).toList());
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

    public synchronized String reason() {
        return reason;
    }

    public synchronized boolean isAllowedToFail() {
        return allowedToFail;
    }

    public synchronized boolean isWaiting() {
        return outcome == Outcome.RUNNING && (waiting || phase.equals(QUEUE));
    }

    /** Whether it has had a place among the running cells, and an agent if it wants one. */
    public synchronized boolean hasStarted() {
        return !phase.equals(QUEUE) && !phase.equals("agent");
    }

    /** @param now where the last one ends, unless the cell has ended */
    public synchronized List<PhaseSpan> spans(long now) {
        return phases.spansUntil(outcome == Outcome.RUNNING ? now : phaseStart);
    }

    /** How long the build's log was when it entered its phase, or last stopped waiting in it. */
    public synchronized long logAtPhaseStart() {
        List<PhaseSpan> spans = spans(phaseStart);
        return spans.get(spans.size() - 1).log();
    }

    /**
     * Such as "Failed in the build phase".
     *
     * @param over whether it can no longer be running, which one that was killed has not recorded
     */
    public synchronized String headline(boolean over) {
        if (over && outcome == Outcome.RUNNING) {
            return "Did not end";
        }
        String words = state().replaceFirst("^(is|was) ", "");
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }

    private synchronized String state() {
        String where = phase.isEmpty() ? "" : " in the " + phase + " phase";
        String what =
                switch (outcome) {
                    case RUNNING -> (isWaiting() ? "is waiting" : "is running") + where;
                    case PASSED -> "passed";
                    case UNSTABLE -> "is unstable";
                    case FAILED -> "failed" + where;
                    case STOPPED -> "was stopped" + where;
                    case NOT_STARTED -> "never started";
                };
        return what + (allowedToFail ? ", which is allowed" : "");
    }

    /** Such as "failed in the build phase: kernel.cu(3): error: expected a ;". */
    public synchronized String status() {
        return state() + (reason.isEmpty() ? "" : ": " + reason);
    }

    /** Such as "configure 1.5 s, build 12.0 s". */
    public String times() {
        return Phases.millisByPhase(spans(System.currentTimeMillis())).entrySet().stream()
                .map(each -> String.format(Locale.ROOT, "%s %.1f s", each.getKey(), each.getValue() / 1000.0))
                .collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        return name + " " + status();
    }
}
