package io.jenkins.plugins.gpuci.engine.toolchain.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** An installed toolchain or, from a dry run, the one that would be installed. */
public record Toolchain(
        Kind kind, String version, Source source, String home, List<Archive> archives, Environment environment)
        implements Serializable {

    public Toolchain {
        archives = new ArrayList<>(archives);
    }

    @Override
    public String toString() {
        return kind.displayName() + " " + version + " from " + source.id();
    }
}
