package io.jenkins.plugins.gpuci.plugin.cells.pages;

import io.jenkins.plugins.gpuci.engine.card.sampling.Figures;
import io.jenkins.plugins.gpuci.engine.cell.PhaseSpan;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The time that some cells' bars share. */
@Restricted(NoExternalUse.class)
public final class TimeAxis {
    /** Those with a colour of their own. */
    private static final List<String> COLOURED = List.of("checkout", "toolchain", "configure", "build", "test");

    private static final String WAITING = "waiting";
    private static final String OTHER = "other";

    /** @param place as CSS */
    public record Segment(String kind, String title, String place) {}

    private final List<PhaseSpan> spans;
    private final long start;
    private final long length;

    TimeAxis(List<CellView> cells) {
        spans = cells.stream().flatMap(cell -> cell.spans.stream()).toList();
        start = spans.stream().mapToLong(PhaseSpan::start).min().orElse(0);
        length = Math.max(1, spans.stream().mapToLong(PhaseSpan::end).max().orElse(0) - start);
    }

    public String getLength() {
        return Figures.duration(length);
    }

    /** What a legend must explain. */
    public List<String> getKinds() {
        Set<String> shown =
                spans.stream().filter(this::shows).map(TimeAxis::kindOf).collect(Collectors.toSet());
        return Stream.of(List.of(WAITING), COLOURED, List.of(OTHER))
                .flatMap(List::stream)
                .filter(shown::contains)
                .toList();
    }

    public List<Segment> barOf(CellView cell) {
        return cell.spans.stream()
                .filter(this::shows)
                .map(span -> new Segment(
                        kindOf(span),
                        (span.phase() + (span.waiting() ? " (waiting) " : " ") + Figures.duration(span.millis()))
                                .strip(),
                        String.format(
                                Locale.ROOT,
                                "left: %.2f%%; width: %.2f%%",
                                100.0 * (span.start() - start) / length,
                                100.0 * span.millis() / length)))
                .toList();
    }

    private boolean shows(PhaseSpan span) {
        return span.millis() >= Math.min(1000, length / 100 + 1);
    }

    private static String kindOf(PhaseSpan span) {
        return span.waiting() ? WAITING : COLOURED.contains(span.phase()) ? span.phase() : OTHER;
    }
}
