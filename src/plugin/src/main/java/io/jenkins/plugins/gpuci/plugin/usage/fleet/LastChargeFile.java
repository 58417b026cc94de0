package io.jenkins.plugins.gpuci.plugin.usage.fleet;

import hudson.util.TextFile;
import io.jenkins.plugins.gpuci.engine.lease.history.LastCharge;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Keeps the {@link LastCharge} beside the history that has those charges. */
final class LastChargeFile {
    private static final Logger LOGGER = Logger.getLogger(LastChargeFile.class.getName());

    private final Path path;

    LastChargeFile(Path folder) {
        this.path = folder.resolve("last-charge.json");
    }

    Optional<LastCharge> read() {
        try {
            return Files.exists(path) ? Optional.of(LastCharge.parse(Files.readString(path))) : Optional.empty();
        } catch (IOException e) {
            DamagedFiles.setAside(path, e);
            return Optional.empty();
        }
    }

    void write(LastCharge charge) {
        try {
            new TextFile(path.toFile()).write(charge.toJson());
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not write " + path);
        }
    }
}
