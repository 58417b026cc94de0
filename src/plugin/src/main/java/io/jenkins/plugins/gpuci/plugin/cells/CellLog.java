package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.console.ConsoleNote;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.cell.FirstError;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;
import org.jenkinsci.plugins.workflow.graph.AtomNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What a cell's steps have written to their build's log. Places are offsets in that whole log.
 *
 * <p>Pipeline's own way to a step's log copies all of it into memory. So this reads the two files of its
 * {@code FileLogStorage}: the text, and an index with a line for each change of the step that writes.
 */
@Restricted(NoExternalUse.class)
public final class CellLog {
    /** A longer line is given in pieces. */
    private static final int LONGEST_LINE = 32 * 1024;

    private static final Pattern CHANGE = Pattern.compile("(\\d{1,18})(?: (\\S+))?");

    /** @param text with its line end, and without Jenkins's hidden notes or a terminal's colours */
    public record Line(long start, long end, String text) {}

    /** @param begun where its step first wrote, or for a block, which outlasts phases, its own start */
    private record Stretch(long start, long end, String step, long begun) {
        long size() {
            return end - start;
        }
    }

    private final File file;
    private final List<Stretch> stretches;

    private CellLog(File file, List<Stretch> stretches) {
        this.file = file;
        this.stretches = stretches;
    }

    /** Empty if another plugin keeps the build's log elsewhere. */
    public static CellLog of(Run<?, ?> run, CellGraph graph) throws IOException {
        File file = new File(run.getRootDir(), "log");
        Map<String, Long> firstWrites = new HashMap<>();
        List<Stretch> own = new ArrayList<>();
        for (Stretch each : file.isFile() ? indexOf(run) : List.<Stretch>of()) {
            FlowNode step = each.size() > 0 && each.step != null ? graph.step(each.step) : null;
            if (step != null) {
                long begun = step instanceof AtomNode
                        ? firstWrites.computeIfAbsent(each.step, id -> each.start)
                        : each.start;
                own.add(new Stretch(each.start, each.end, each.step, begun));
            }
        }
        return new CellLog(file, own);
    }

    private static List<Stretch> indexOf(Run<?, ?> run) throws IOException {
        Path index = run.getRootDir().toPath().resolve("log-index");
        List<Stretch> all = new ArrayList<>();
        // This flushes the log. It comes first, so that the index covers all that it counts.
        long length = run.getLogText().length();
        long start = 0;
        String step = null;
        for (String line :
                Files.exists(index) ? Files.readAllLines(index, StandardCharsets.ISO_8859_1) : List.<String>of()) {
            Matcher change = CHANGE.matcher(line);
            if (change.matches()) {
                long place = Math.min(Long.parseLong(change.group(1)), length);
                all.add(new Stretch(start, place, step, start));
                start = place;
                step = change.group(2);
            }
        }
        all.add(new Stretch(start, length, step, start));
        return all;
    }

    public long size() {
        return stretches.stream().mapToLong(Stretch::size).sum();
    }

    public long start() {
        return stretches.isEmpty() ? 0 : stretches.get(0).start;
    }

    public long end() {
        return stretches.isEmpty() ? 0 : stretches.get(stretches.size() - 1).end;
    }

    public CellLog between(long start, long end) {
        return new CellLog(
                file,
                stretches.stream()
                        .map(each -> new Stretch(
                                Math.max(each.start, start), Math.min(each.end, end), each.step, each.begun))
                        .filter(each -> each.size() > 0)
                        .toList());
    }

    /** What the steps wrote that began between two places. An agent's lines can come after the next step has begun. */
    public CellLog begunBetween(long from, long to) {
        return new CellLog(
                file,
                stretches.stream()
                        .filter(each -> from <= each.begun && each.begun < to)
                        .toList());
    }

    CellLog ofStep(String id) {
        return new CellLog(
                file, stretches.stream().filter(each -> each.step.equals(id)).toList());
    }

    /** At most so many bytes, which may end within a line. */
    public CellLog first(long bytes) {
        return between(0, placeAfter(bytes));
    }

    /** At most so many bytes, which may begin within a line. */
    public CellLog last(long bytes) {
        return between(placeAfter(Math.max(0, size() - bytes)), end());
    }

    private long placeAfter(long bytes) {
        long left = bytes;
        for (Stretch stretch : stretches) {
            if (left <= stretch.size()) {
                return stretch.start + left;
            }
            left -= stretch.size();
        }
        return end();
    }

    public void read(IOConsumer<Line> reader) throws IOException {
        if (stretches.isEmpty()) {
            return;
        }
        byte[] bytes = new byte[LONGEST_LINE];
        try (RandomAccessFile log = new RandomAccessFile(file, "r")) {
            for (Stretch stretch : stretches) {
                for (long place = stretch.start; place < stretch.end; ) {
                    int length = (int) Math.min(bytes.length, stretch.end - place);
                    log.seek(place);
                    log.readFully(bytes, 0, length);
                    place += readLines(bytes, length, place, reader);
                }
            }
        }
    }

    /** Returns how many bytes it has given. An unfinished line is left for the next call, unless it is all there is. */
    private static int readLines(byte[] bytes, int length, long place, IOConsumer<Line> reader) throws IOException {
        int from = 0;
        for (int to = 1; to <= length; to++) {
            if (bytes[to - 1] == '\n' || to == length && from == 0) {
                String text = ConsoleNote.removeNotes(new String(bytes, from, to - from, StandardCharsets.UTF_8));
                reader.accept(new Line(place + from, place + to, FirstError.withoutColours(text)));
                from = to;
            }
        }
        return from;
    }
}
