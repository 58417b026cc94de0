package io.jenkins.plugins.gpuci.engine.lease.history;

import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.util.Objects;

/** What a request asked for. */
public record RequestedCards(int cards, String label) {
    /** Stands for those that there was no room for. */
    public static final RequestedCards OTHER = new RequestedCards(0, Sums.OTHER);

    public RequestedCards {
        label = ReportLimits.text(Objects.requireNonNull(label));
    }
}
