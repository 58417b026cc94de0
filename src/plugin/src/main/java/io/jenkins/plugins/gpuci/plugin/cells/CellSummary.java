package io.jenkins.plugins.gpuci.plugin.cells;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.InvisibleAction;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.cell.Cell;
import io.jenkins.plugins.gpuci.plugin.pipeline.BuildActions;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import io.jenkins.plugins.gpuci.plugin.usage.UsedToolchain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A build's cells, as it saves them. */
@Restricted(NoExternalUse.class)
public final class CellSummary extends InvisibleAction {
    private final CopyOnWriteArrayList<Entry> entries = new CopyOnWriteArrayList<>();

    /** A cell, and what ties it to the rest of its build. Lists are replaced, since the build may be saved at any moment. */
    public static final class Entry {
        private static final int MOST_LEASES = 500;

        /** That of the flow node of its step, as names may repeat in a build. */
        public final String id;

        public final Cell cell;

        /** Whether it runs inside another cell. */
        public final boolean inner;

        /** The number of the build that ran it, if this one has only taken over its result, or else 0. */
        public final int ranIn;

        private LinkedHashMap<String, String> axes;
        private ArrayList<String> claims = new ArrayList<>();
        private ArrayList<String> awaited = new ArrayList<>();
        private ArrayList<UsedToolchain> toolchains = new ArrayList<>();
        private ArrayList<String> failedTests;
        private ArrayList<String> lostTries;
        private String lastStep;
        private Long firstError;
        private String checkName;
        private int checked;

        Entry(String id, Cell cell, Map<String, String> axes, boolean inner, int ranIn) {
            this.id = id;
            this.cell = cell;
            this.axes = new LinkedHashMap<>(axes);
            this.inner = inner;
            this.ranIn = ranIn;
        }

        private synchronized Object readResolve() {
            if (axes == null) {
                axes = new LinkedHashMap<>();
                claims = new ArrayList<>();
                awaited = new ArrayList<>();
                toolchains = new ArrayList<>();
            }
            return this;
        }

        /** Its value on each axis of its matrix. */
        public synchronized Map<String, String> axes() {
            return Collections.unmodifiableMap(axes);
        }

        /** The claim that it has waited for longest, of those that are still in line. */
        public synchronized Optional<String> awaited() {
            return awaited.stream().findFirst();
        }

        synchronized void beginWait(String claim, long log) {
            claims = claims.size() < MOST_LEASES ? with(claims, List.of(claim)) : claims;
            awaited = with(awaited, List.of(claim));
            cell.setWaiting(true, log);
        }

        /** @return whether it was waiting for that claim */
        synchronized boolean endWait(String claim, long log) {
            ArrayList<String> others = new ArrayList<>(awaited);
            if (!others.remove(claim)) {
                return false;
            }
            awaited = others;
            cell.setWaiting(!others.isEmpty(), log);
            return true;
        }

        synchronized void addToolchains(List<UsedToolchain> used) {
            toolchains = with(toolchains, used);
        }

        /** The part of what its build used that is its own. */
        public synchronized BuildUsage usageIn(Run<?, ?> run) {
            return BuildUsage.partOf(run, claims, toolchains);
        }

        /** Where in the build's log the line begins that shows why it did not pass. */
        public synchronized Optional<Long> firstError() {
            return Optional.ofNullable(firstError);
        }

        synchronized void setFirstError(@CheckForNull Long offset) {
            firstError = offset;
        }

        /** The names of the first that failed, with their secrets masked. One that has not ended has none. */
        public synchronized List<String> failedTests() {
            return failedTests == null ? List.of() : List.copyOf(failedTests);
        }

        synchronized void setFailedTests(List<String> names) {
            failedTests = new ArrayList<>(names);
        }

        /** The flow nodes of the blocks that it has begun again. */
        synchronized List<String> lostTries() {
            return lostTries == null ? List.of() : List.copyOf(lostTries);
        }

        synchronized void addLostTry(String block) {
            lostTries = with(lostTries(), List.of(block));
        }

        /** The flow node at which its body ended. Its own block ends later, perhaps after its check is sent. */
        synchronized Optional<String> lastStep() {
            return Optional.ofNullable(lastStep);
        }

        synchronized void setLastStep(String id) {
            lastStep = id;
        }

        /** Whether it keeps its build from passing. One inside another does so through that one. */
        public boolean isYetToPass() {
            return !inner && cell.outcome() != Cell.Outcome.PASSED && !cell.isAllowedToFail();
        }

        /** The name that its check was first given, which must not change with its job. */
        public synchronized String checkName(Supplier<String> first) {
            checkName = Objects.requireNonNullElseGet(checkName, first);
            return checkName;
        }

        /** How far its check has come. */
        public synchronized int checked() {
            return checked;
        }

        public synchronized void setChecked(int stage) {
            checked = stage;
        }

        private static <T> ArrayList<T> with(List<T> some, List<T> more) {
            return Stream.concat(some.stream(), more.stream())
                    .distinct()
                    .collect(Collectors.toCollection(ArrayList::new));
        }
    }

    private CellSummary() {}

    /** In the order in which they began. */
    public static List<Entry> entriesOf(Run<?, ?> run) {
        CellSummary summary = run.getAction(CellSummary.class);
        return summary == null ? List.of() : List.copyOf(summary.entries);
    }

    static void add(Run<?, ?> run, Entry entry) {
        BuildActions.getOrAdd(run, CellSummary.class, CellSummary::new).entries.add(entry);
    }
}
