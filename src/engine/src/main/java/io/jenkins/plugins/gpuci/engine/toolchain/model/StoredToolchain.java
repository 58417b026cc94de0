package io.jenkins.plugins.gpuci.engine.toolchain.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A toolchain in the store.
 *
 * @param bytes the size of its files, some of which it may share with others
 * @param inUse whether a running build holds it
 */
public record StoredToolchain(
        Kind kind,
        String version,
        Source source,
        List<String> components,
        String home,
        long bytes,
        long lastUsedEpochMillis,
        boolean inUse)
        implements Serializable {

    public StoredToolchain {
        components = new ArrayList<>(components);
    }
}
