package io.jenkins.plugins.gpuci.engine.card;

import java.util.Locale;

/** The makers of the cards that can be detected. */
public enum Vendor {
    NVIDIA,
    AMD;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
