package io.jenkins.plugins.gpuci.engine.lease.history;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;

/** The sums of a period's steps, with a file for each. Steps are numbered from the epoch. */
final class Series {
    private static final String SUFFIX = ".json";
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH'Z" + SUFFIX + "'").withZone(ZoneOffset.UTC);

    private final NavigableMap<Long, Sums> steps = new TreeMap<>();
    private final Set<Long> unsaved = new HashSet<>();
    private final Path folder;
    private final Period kept;

    Series(Path folder, Period kept, BiConsumer<Path, Exception> damaged) {
        this.folder = folder;
        this.kept = kept;
        for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
            try {
                if (name.endsWith(SUFFIX)) {
                    long start = NAME.parse(name, Instant::from).toEpochMilli();
                    steps.put(stepAt(start), SumsFormat.read(folder.resolve(name)));
                }
            } catch (IOException | DateTimeParseException e) {
                damaged.accept(folder.resolve(name), e);
            }
        }
    }

    /** Hands each step that a stretch of time touches to {@code change}, with the share of the stretch that is in it. */
    void spread(long from, long to, ObjDoubleConsumer<Sums> change) {
        long last = stepAt(Math.max(from, to - 1));
        for (long step = Math.max(stepAt(from), last - kept.steps() + 1); step <= last; step++) {
            long overlap = Math.min(to, startOf(step + 1)) - Math.max(from, startOf(step));
            change.accept(
                    steps.computeIfAbsent(step, key -> new Sums()), to > from ? (double) overlap / (to - from) : 1);
            unsaved.add(step);
        }
    }

    void rename(String from, String to) {
        steps.forEach((step, sums) -> {
            if (sums.rename(from, to)) {
                unsaved.add(step);
            }
        });
    }

    UsageReport report(Period period, long now, ZoneId zone) {
        Sums all = new Sums();
        List<UsageReport.Interval> course = new ArrayList<>();
        for (long step = stepAt(period.start(now, zone)); step <= stepAt(now); step++) {
            Sums sums = Objects.requireNonNullElseGet(steps.get(step), Sums::new);
            all.addAll(sums);
            course.add(new UsageReport.Interval(startOf(step), sums.totalAvailable(), sums.total()));
        }
        return new UsageReport(period, all, course);
    }

    /** The oldest steps go by count and not by age, so that a clock that is wrong for a moment wipes nothing out. */
    void save() throws IOException {
        while (steps.size() > kept.steps()) {
            long oldest = steps.pollFirstEntry().getKey();
            unsaved.remove(oldest);
            Files.deleteIfExists(fileOf(oldest));
        }
        for (long step : List.copyOf(unsaved)) {
            Path draft = Files.createDirectories(folder).resolve("next");
            Files.write(draft, SumsFormat.write(steps.get(step)), CREATE, TRUNCATE_EXISTING, WRITE, DSYNC);
            Files.move(draft, fileOf(step), StandardCopyOption.ATOMIC_MOVE);
            unsaved.remove(step);
        }
    }

    private long stepAt(long time) {
        return Math.floorDiv(time, kept.stepMillis());
    }

    private long startOf(long step) {
        return step * kept.stepMillis();
    }

    private Path fileOf(long step) {
        return folder.resolve(NAME.format(Instant.ofEpochMilli(startOf(step))));
    }
}
