package io.jenkins.plugins.gpuci.plugin.cells.pages;

import io.jenkins.plugins.gpuci.plugin.cells.CellLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** As much of a log as a page takes at once, in whole lines. */
final class LogExcerpt {
    private static final int BYTES = 96 * 1024;

    private LogExcerpt() {}

    /** Its {@code text}, whether there is {@code more}, and where that was {@code cut} off. */
    static Map<String, Object> of(CellLog log, boolean last) throws IOException {
        List<CellLog.Line> lines = new ArrayList<>();
        (last ? log.last(BYTES) : log.first(BYTES)).read(lines::add);
        boolean more = log.size() > BYTES;
        long cut = 0;
        if (more) {
            CellLog.Line broken = lines.remove(last ? 0 : lines.size() - 1);
            cut = last ? broken.end() : broken.start();
        }
        String text = lines.stream().map(CellLog.Line::text).collect(Collectors.joining());
        return Map.of("text", text, "more", more, "cut", cut);
    }
}
