package io.jenkins.plugins.gpuci.engine.toolchain.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A toolchain in the store. */
public record StoreEntry(Path home, Receipt receipt) {
    static Optional<StoreEntry> at(Path home) throws IOException {
        return Receipt.in(home).map(receipt -> new StoreEntry(home, receipt));
    }
}
