package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.console.ConsoleNote;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.cell.FirstError;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    /** Such as a response, which may fail. */
    public interface LineReader {
        void take(Line line) throws IOException;
    }

    private record Stretch(long start, long end, String step) {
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
    public static CellLog of(Run<?, ?> run, CellGraph steps) throws IOException {
        File file = new File(run.getRootDir(), "log");
        Path index = run.getRootDir().toPath().resolve("log-index");
        List<Stretch> own = new ArrayList<>();
        if (file.isFile() && Files.exists(index)) {
            // This flushes the log. It comes first, so that the index covers all that it counts.
            long length = run.getLogText().length();
            Stretch open = new Stretch(0, length, null);
            try (BufferedReader changes = Files.newBufferedReader(index, StandardCharsets.ISO_8859_1)) {
                for (String line = changes.readLine(); line != null; line = changes.readLine()) {
                    Matcher change = CHANGE.matcher(line);
                    if (change.matches()) {
                        long place = Math.min(Long.parseLong(change.group(1)), length);
                        keepIfOwn(new Stretch(open.start, place, open.step), steps, own);
                        open = new Stretch(place, length, change.group(2));
                    }
                }
            }
            keepIfOwn(open, steps, own);
        }
        return new CellLog(file, own);
    }

    private static void keepIfOwn(Stretch stretch, CellGraph steps, List<Stretch> own) throws IOException {
        if (stretch.size() > 0 && stretch.step != null && steps.include(stretch.step)) {
            own.add(stretch);
        }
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
                        .map(each -> new Stretch(Math.max(each.start, start), Math.min(each.end, end), each.step))
                        .filter(each -> each.size() > 0)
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

    public void read(LineReader reader) throws IOException {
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
    private static int readLines(byte[] bytes, int length, long place, LineReader reader) throws IOException {
        int from = 0;
        for (int to = 1; to <= length; to++) {
            if (bytes[to - 1] == '\n' || to == length && from == 0) {
                String text = ConsoleNote.removeNotes(new String(bytes, from, to - from, StandardCharsets.UTF_8));
                reader.take(new Line(place + from, place + to, FirstError.withoutColours(text)));
                from = to;
            }
        }
        return from;
    }
}
