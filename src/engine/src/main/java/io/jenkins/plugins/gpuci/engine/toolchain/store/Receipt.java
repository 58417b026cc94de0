package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Says what a toolchain's folder holds.
 *
 * @param components what it can be asked for beyond the compiler
 * @param uses the store's archives that it was made from
 * @param ownBytes the part of its bytes that it shares with nothing
 */
public record Receipt(
        Kind kind,
        String version,
        Source source,
        Platform platform,
        List<String> components,
        List<Archive> archives,
        List<String> uses,
        long bytes,
        long ownBytes) {
    static final String FILE = ".gpu-ci.json";

    /** A receipt for a tree that is yet to be measured. */
    public static Receipt of(
            Kind kind,
            Version version,
            Source source,
            Platform platform,
            List<String> components,
            List<Archive> archives) {
        return new Receipt(kind, version.toString(), source, platform, components, archives, List.of(), 0, 0);
    }

    Receipt measured(List<String> items, long size, long ownSize) {
        return new Receipt(kind, version, source, platform, components, archives, items, size, ownSize);
    }

    public static boolean isIn(Path home) {
        return Files.exists(home.resolve(FILE));
    }

    public static Optional<Receipt> in(Path home) throws IOException {
        return StoreJson.read(home.resolve(FILE), Receipt.class);
    }

    public Version release() {
        return Version.leading(version).orElseThrow();
    }
}
