package io.jenkins.plugins.gpuci.engine.sampling;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Names the remedy for cards that were held long and left idle. */
final class IdleHint {
    private static final Duration LONG = Duration.ofMinutes(1);
    private static final double IDLE_PERCENT = 5;

    private IdleHint() {}

    static Optional<String> of(LeaseActivity lease) {
        long enough = Math.max(LONG.toMillis(), lease.heldMillis() / 2);
        List<CardActivity> idle = lease.cards().stream()
                .filter(card -> card.meanUtilization() != null && card.coveredMillis() >= enough)
                .filter(card -> card.meanUtilization() < IDLE_PERCENT)
                .toList();
        if (idle.isEmpty()) {
            return Optional.empty();
        }
        if (idle.size() < lease.cards().size()) {
            return Optional.of(
                    "%d of the %d cards stood idle. Ask for fewer, or spread tests over them with testsPerCard."
                            .formatted(idle.size(), lease.cards().size()));
        }
        String cards = idle.size() == 1 ? "The card" : "The cards";
        return Optional.of(
                idle.stream().allMatch(card -> card.peakUtilization() == 0)
                        ? cards + " showed no work. Download and compile outside the lease, and take it only around"
                                + " the commands that use a GPU."
                        : cards + " stood mostly idle. Compile outside the lease, and run several tests at once with"
                                + " testsPerCard.");
    }
}
