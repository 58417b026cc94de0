package io.jenkins.plugins.gpuci.engine.lease.history;

import io.jenkins.plugins.gpuci.engine.lease.Owners;
import java.util.HashMap;
import java.util.Map;

/** What happened in a stretch of time. Its size depends on how many names there were, and not on how many leases. */
public record Sums(
        Map<String, Long> available,
        Map<String, CardTime> models,
        Map<String, CardTime> projects,
        Map<RequestedCards, Waits> waits) {
    /** Stands for the models or projects that there was no room for. */
    public static final String OTHER = "";

    static final int PROJECT_LIMIT = 500;
    static final int MODEL_LIMIT = 100;
    static final int ASK_LIMIT = 100;

    Sums() {
        this(new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>());
    }

    public long totalAvailable() {
        return available.values().stream().mapToLong(Long::longValue).sum();
    }

    public CardTime total() {
        return models.values().stream().reduce(CardTime.NONE, CardTime::plus);
    }

    void addAvailable(String model, long millis) {
        available.merge(placeFor(model, available, MODEL_LIMIT, OTHER), millis, Long::sum);
    }

    void addUse(String job, String model, CardTime time) {
        models.merge(placeFor(model, models, MODEL_LIMIT, OTHER), time, CardTime::plus);
        projects.merge(placeFor(Owners.project(job), projects, PROJECT_LIMIT, OTHER), time, CardTime::plus);
    }

    void addWait(String job, RequestedCards ask, long millis) {
        waits.computeIfAbsent(placeFor(ask, waits, ASK_LIMIT, RequestedCards.OTHER), key -> new Waits())
                .add(job, millis);
    }

    void addAll(Sums other) {
        other.available.forEach((model, millis) -> available.merge(model, millis, Long::sum));
        other.models.forEach((model, time) -> models.merge(model, time, CardTime::plus));
        other.projects.forEach((project, time) -> projects.merge(project, time, CardTime::plus));
        other.waits.forEach(
                (ask, more) -> waits.computeIfAbsent(ask, key -> new Waits()).addAll(more));
    }

    /** @return whether anything here had that name */
    boolean rename(String from, String to) {
        CardTime moved = projects.remove(from);
        boolean changed = moved != null;
        if (changed) {
            projects.merge(Owners.project(to), moved, CardTime::plus);
        }
        for (Waits each : waits.values()) {
            if (each.jobs.remove(from)) {
                each.jobs.add(to);
                changed = true;
            }
        }
        return changed;
    }

    private static <K> K placeFor(K key, Map<K, ?> map, int limit, K other) {
        return map.size() < limit || map.containsKey(key) ? key : other;
    }
}
