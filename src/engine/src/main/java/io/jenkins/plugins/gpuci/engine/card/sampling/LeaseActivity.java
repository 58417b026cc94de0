package io.jenkins.plugins.gpuci.engine.card.sampling;

import java.time.Duration;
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
    private static final Duration LONG_HOLD = Duration.ofMinutes(1);
    private static final double IDLE_PERCENT = 5;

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
        OptionalDouble mean = known(CardActivity::meanUtilization).average();
        OptionalDouble peak = known(CardActivity::peakUtilization).max();
        OptionalDouble fullest = known(CardActivity::peakMemoryMiB).max();
        String utilization = mean.isEmpty()
                ? "unknown"
                : Figures.percent(mean.getAsDouble()) + " mean, " + Figures.percent(peak.orElseThrow()) + " peak";
        String memory = fullest.isEmpty() ? "unknown" : (int) fullest.getAsDouble() + " MiB";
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

    /** Names the remedy for cards that were held long and left idle. */
    public Optional<String> hint() {
        long enough = Math.max(LONG_HOLD.toMillis(), heldMillis / 2);
        List<CardActivity> idle = cards.stream()
                .filter(card -> card.meanUtilization() != null && card.coveredMillis() >= enough)
                .filter(card -> card.meanUtilization() < IDLE_PERCENT)
                .toList();
        if (idle.isEmpty()) {
            return Optional.empty();
        }
        if (idle.size() < cards.size()) {
            return Optional.of(
                    "%d of the %d cards stood idle. Ask for fewer, or spread tests over them with testsPerCard."
                            .formatted(idle.size(), cards.size()));
        }
        String subject = idle.size() == 1 ? "The card" : "The cards";
        return Optional.of(
                idle.stream().allMatch(card -> card.peakUtilization() == 0)
                        ? subject + " showed no work. Download and compile outside the lease, and take it only around"
                                + " the commands that use a GPU."
                        : subject + " stood mostly idle. Compile outside the lease, and run several tests at once with"
                                + " testsPerCard.");
    }

    private DoubleStream known(Function<CardActivity, Number> figure) {
        return cards.stream().map(figure).filter(Objects::nonNull).mapToDouble(Number::doubleValue);
    }
}
