package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.card.Crowding;
import io.jenkins.plugins.gpuci.engine.card.Occupancy;
import java.util.List;
import java.util.Optional;

/**
 * Who is using a card.
 *
 * @param occupancy null if unknown
 * @param keptFor the request that keeps it from others while it waits for more, or null
 */
public record CardState(List<Lease> holders, Crowding crowding, Occupancy occupancy, LeaseRequest keptFor) {
    public CardState {
        holders = List.copyOf(holders);
    }

    /** What is on the card, if something other than its holders takes a share of it. */
    public Optional<String> outsiders() {
        return crowding == Crowding.IDLE ? Optional.empty() : Optional.of(occupancy.describe());
    }
}
