package io.jenkins.plugins.gpuci.plugin.clusters;

import hudson.util.TextFile;
import io.jenkins.plugins.gpuci.engine.cluster.ClusterJob;
import io.jenkins.plugins.gpuci.engine.cluster.SavedJobs;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;

/** Keeps allocations on disk. A job that is not in it is an orphan, and is cancelled. */
final class AllocationsFile {
    private static final Logger LOGGER = Logger.getLogger(AllocationsFile.class.getName());

    private final Path path = Jenkins.get().getRootDir().toPath().resolve("gpu-ci-allocations.json");
    private List<ClusterJob.SavedJob> written = List.of();

    List<ClusterJob.SavedJob> load() {
        try {
            written = Files.exists(path) ? SavedJobs.read(Files.readString(path)) : List.of();
        } catch (IOException e) {
            DamagedFiles.setAside(path, e);
        }
        return written;
    }

    /** Only if they have changed. A failure costs only their surviving a restart, so builds go on. */
    void keep(List<ClusterJob.SavedJob> jobs) {
        try {
            if (!jobs.equals(written)) {
                written = jobs;
                new TextFile(path.toFile()).write(SavedJobs.write(jobs));
            }
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not write " + path);
        }
    }
}
