package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.util.TextFile;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LedgerFormat;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;

/**
 * Keeps leases on disk. They are read before any build resumes, or a new build could take a card whose holder has not
 * been loaded yet, or has left its processes there.
 */
final class LeaseFile {
    private static final Logger LOGGER = Logger.getLogger(LeaseFile.class.getName());

    private final Path path = Jenkins.get().getRootDir().toPath().resolve("gpu-ci-leases.json");
    private final Supplier<List<Lease>> leases;

    LeaseFile(Supplier<List<Lease>> leases) {
        this.leases = leases;
    }

    /** Empty if the file is damaged. */
    Optional<List<Lease>> load() {
        try {
            return Optional.of(
                    Files.exists(path)
                            ? LedgerFormat.read(
                                    Files.readString(path),
                                    Files.getLastModifiedTime(path).toMillis())
                            : List.of());
        } catch (IOException e) {
            DamagedFiles.setAside(path, e);
            return Optional.empty();
        }
    }

    /** A failure costs only the leases' surviving a restart, so builds go on. */
    synchronized void write() {
        try {
            new TextFile(path.toFile())
                    .write(LedgerFormat.write(
                            leases.get().stream().filter(Lease::hasBegun).toList()));
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not write " + path);
        }
    }
}
