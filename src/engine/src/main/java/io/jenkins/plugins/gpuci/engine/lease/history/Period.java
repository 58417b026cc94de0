package io.jenkins.plugins.gpuci.engine.lease.history;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How far back a report looks. It ends with the hour or the day that is under way. */
public enum Period {
    TODAY("today", "Today", ChronoUnit.HOURS, 0),
    DAY("day", "24 hours", ChronoUnit.HOURS, 24),
    WEEK("week", "7 days", ChronoUnit.HOURS, 7 * 24),
    QUARTER("90-days", "90 days", ChronoUnit.DAYS, 90);

    private final String id;
    private final String displayName;
    private final ChronoUnit step;
    private final int steps;

    Period(String id, String displayName, ChronoUnit step, int steps) {
        this.id = id;
        this.displayName = displayName;
        this.step = step;
        this.steps = steps;
    }

    public static Period parse(String text) throws GpuCiException {
        return Stream.of(values())
                .filter(period -> period.id.equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> new GpuCiException("The period must be one of: "
                        + Stream.of(values()).map(Period::id).collect(Collectors.joining(", "))));
    }

    public String id() {
        return id;
    }

    public String displayName() {
        return displayName;
    }

    public long stepMillis() {
        return step.getDuration().toMillis();
    }

    /** A time within its first step. */
    long start(long now, ZoneId zone) {
        return this == TODAY
                ? LocalDate.ofInstant(Instant.ofEpochMilli(now), zone)
                        .atStartOfDay(zone)
                        .toInstant()
                        .toEpochMilli()
                : now - (steps - 1) * stepMillis();
    }

    int steps() {
        return steps;
    }
}
