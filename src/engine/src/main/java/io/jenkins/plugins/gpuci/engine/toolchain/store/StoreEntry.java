package io.jenkins.plugins.gpuci.engine.toolchain.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A toolchain in the store. */
public record StoreEntry(Path home, Receipt receipt) {
    static Optional<StoreEntry> at(Path home) throws IOException {
        return Receipt.in(home).map(receipt -> new StoreEntry(home, receipt));
    }

    /** How the name of a toolchain's folder ends, for a revision of the way in which it is put together. */
    public static String suffixOf(int revision) {
        return revision == 1 ? "" : "-r" + revision;
    }

    public boolean isOfRevision(int revision) {
        return home.toString().endsWith(suffixOf(revision));
    }
}
