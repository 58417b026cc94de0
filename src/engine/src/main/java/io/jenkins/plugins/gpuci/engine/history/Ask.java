package io.jenkins.plugins.gpuci.engine.history;

import io.jenkins.plugins.gpuci.engine.gpu.Reported;
import java.util.Objects;

/** What a request asked for. */
public record Ask(int cards, String label) {
    /** Stands for those that there was no room for. */
    public static final Ask OTHER = new Ask(0, Sums.OTHER);

    public Ask {
        label = Reported.text(Objects.requireNonNull(label));
    }
}
