package io.jenkins.plugins.gpuci.engine.sampling;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What a lease did, and the words for it. A figure that none of its cards gave is empty. */
public record LeaseActivity(long began, long waitedMillis, long heldMillis, List<CardActivity> cards) {
    private static final double NEARLY_ALL = 0.98;

    private OptionalDouble meanUtilization() {
        return known(CardActivity::meanUtilization).average();
    }

    private OptionalDouble peakUtilization() {
        return known(CardActivity::peakUtilization).max();
    }

    /** Of the fullest card. */
    private OptionalDouble peakMemoryMiB() {
        return known(CardActivity::peakMemoryMiB).max();
    }

    /** The share of the cards' time that the figures stand for. */
    private double coverage() {
        return known(CardActivity::coveredMillis).average().orElse(0) / Math.max(heldMillis, 1);
    }

    /** Whether there are figures, but for only some of the time, as after a restart, or only some of the cards. */
    public boolean isPartial() {
        return coverage() > 0
                && coverage() < NEARLY_ALL
                && cards.stream()
                        .mapToLong(CardActivity::coveredMillis)
                        .anyMatch(covered -> covered == 0 || heldMillis - covered > CardTrace.LONGEST_GAP_MILLIS);
    }

    /** One line, and a second if there is a hint. */
    public List<String> report() {
        String utilization = meanUtilization().isEmpty()
                ? "unknown"
                : Figures.percent(meanUtilization().getAsDouble()) + " mean, "
                        + Figures.percent(peakUtilization().orElseThrow()) + " peak";
        String memory =
                peakMemoryMiB().isEmpty() ? "unknown" : (int) peakMemoryMiB().getAsDouble() + " MiB";
        String line = "Held %s for %s after a wait of %s: utilization %s; peak memory %s%s"
                .formatted(
                        cards.size() == 1 ? "1 card" : cards.size() + " cards",
                        Figures.duration(heldMillis),
                        Figures.duration(waitedMillis),
                        utilization,
                        memory,
                        isPartial() ? " (partial: " + Figures.percent(100 * coverage()) + " was measured)" : "");
        return Stream.concat(Stream.of(line), hint().map("Hint: "::concat).stream())
                .toList();
    }

    public Optional<String> hint() {
        return IdleHint.of(this);
    }

    private DoubleStream known(Function<CardActivity, Number> figure) {
        return cards.stream().map(figure).filter(Objects::nonNull).mapToDouble(Number::doubleValue);
    }
}
