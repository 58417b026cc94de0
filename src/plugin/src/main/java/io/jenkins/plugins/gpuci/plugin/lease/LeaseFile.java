package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.util.TextFile;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LedgerFormat;
import io.jenkins.plugins.gpuci.engine.lease.Scheduler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import jenkins.util.Timer;

/**
 * Keeps the leases of Pipelines on disk. They are read before any build resumes, or a new build could take a card
 * whose holder has not been loaded yet.
 */
final class LeaseFile {
    private static final Logger LOGGER = Logger.getLogger(LeaseFile.class.getName());

    private final Path path = Jenkins.get().getRootDir().toPath().resolve("gpu-ci-leases.json");
    private final Scheduler scheduler;
    private final AtomicBoolean saveScheduled = new AtomicBoolean();

    LeaseFile(Scheduler scheduler) {
        this.scheduler = scheduler;
        try {
            load();
        } catch (IOException e) {
            LOGGER.log(
                    Level.SEVERE,
                    e,
                    () -> "Resumed builds that held cards will fail, since  " + path + " is unreadable");
        }
    }

    private void load() throws IOException {
        if (Files.exists(path)) {
            try {
                LedgerFormat.read(Files.readString(path)).forEach(scheduler::record);
            } catch (IOException e) {
                Files.move(path, Path.of(path + ".unreadable"), StandardCopyOption.REPLACE_EXISTING);
                throw e;
            }
        }
    }

    /** A failure costs only the leases' surviving a restart, so builds go on. */
    synchronized void save() {
        saveScheduled.set(false);
        List<Lease> resumable = scheduler.leases().stream()
                .filter(lease -> LeaseIds.flowNodeOf(lease.id()).isPresent())
                .toList();
        try {
            new TextFile(path.toFile()).write(LedgerFormat.write(resumable));
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not write " + path);
        }
    }

    /** An ended lease that a crash leaves in the file is swept, so its removal can wait for the next holder's save. */
    void saveSoon() {
        if (!saveScheduled.getAndSet(true)) {
            Timer.get().schedule(this::saveIfScheduled, 1, TimeUnit.SECONDS);
        }
    }

    void saveIfScheduled() {
        if (saveScheduled.get()) {
            save();
        }
    }
}
