package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/** Which toolchain each question was last answered with, by the name of its folder. */
record ResolutionCache(Path folder) {
    record Lookup(String toolchain, long expiresEpochMillis) {}

    /** Empty once the answer is stale. */
    Optional<String> to(String question) throws IOException {
        return StoreJson.read(file(question), Lookup.class)
                .filter(lookup -> lookup.expiresEpochMillis() > System.currentTimeMillis())
                .map(Lookup::toolchain);
    }

    void remember(String question, String toolchain, Duration freshFor) throws IOException {
        StoreJson.replace(file(question), new Lookup(toolchain, System.currentTimeMillis() + freshFor.toMillis()));
    }

    void forget(Predicate<String> toolchains) throws IOException {
        for (Path file : Folders.list(folder)) {
            if (StoreJson.read(file, Lookup.class)
                    .map(Lookup::toolchain)
                    .filter(toolchains)
                    .isPresent()) {
                Files.deleteIfExists(file);
            }
        }
    }

    private Path file(String question) {
        return folder.resolve(Sha256.of(question) + ".json");
    }
}
