package io.jenkins.plugins.gpuci.engine.toolchain.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A toolchain in the store. */
public record Installed(Path home, Receipt receipt) {
    static Optional<Installed> at(Path home) throws IOException {
        return Receipt.in(home).map(receipt -> new Installed(home, receipt));
    }
}
