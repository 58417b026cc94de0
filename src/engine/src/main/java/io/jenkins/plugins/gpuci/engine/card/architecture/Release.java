package io.jenkins.plugins.gpuci.engine.card.architecture;

import java.util.Comparator;

/** A minor release of CUDA or ROCm. A patch release adds no target. */
public record Release(int major, int minor) implements Comparable<Release> {
    private static final Comparator<Release> ORDER =
            Comparator.comparingInt(Release::major).thenComparingInt(Release::minor);

    boolean isAtLeast(Release other) {
        return compareTo(other) >= 0;
    }

    @Override
    public int compareTo(Release other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return major + "." + minor;
    }
}
