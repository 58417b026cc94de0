package io.jenkins.plugins.gpuci.engine.toolchain.model;

import java.io.Serializable;
import java.time.Duration;

/** Keeps a toolchain from being evicted or pruned while a build uses it. */
public record Hold(Lifetime lifetime, String name) implements Serializable {
    public static final Hold NONE = new Hold(Lifetime.NONE, "");

    /** For a command-line run: it ends with this process, however that ends. */
    public static final Hold UNTIL_EXIT = new Hold(Lifetime.PROCESS, "");

    /** How long a named hold outlasts a crash that kept it from being released. */
    public static final Duration LAPSES_AFTER = Duration.ofDays(7);

    public enum Lifetime {
        NONE,
        PROCESS,
        NAMED
    }

    /**
     * For a Jenkins build, which outlives restarts of its agent: it lasts until any process releases the name, or for
     * {@link #LAPSES_AFTER} since it was last taken. One name can hold several toolchains.
     */
    public static Hold named(String name) {
        return new Hold(Lifetime.NAMED, name);
    }
}
