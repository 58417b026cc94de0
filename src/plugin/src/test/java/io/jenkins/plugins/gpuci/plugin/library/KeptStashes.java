package io.jenkins.plugins.gpuci.plugin.library;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.util.DirScanner;
import hudson.util.io.ArchiverFactory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import jenkins.model.ArtifactManager;
import jenkins.model.ArtifactManagerConfiguration;
import jenkins.model.ArtifactManagerFactory;
import jenkins.model.StandardArtifactManager;
import org.jenkinsci.plugins.workflow.flow.StashManager;

/** An artifact manager that overwrites a stash and never deletes one, as S3's does by default. */
final class KeptStashes {
    /** Static, since Jenkins saves the factory and the managers. */
    private static volatile KeptStashes installed;

    private final Path bucket;
    private final Map<String, Integer> fileCounts = new ConcurrentHashMap<>();
    private volatile CountDownLatch transfers = new CountDownLatch(0);
    private volatile boolean overwrites = true;

    private KeptStashes(Path bucket) {
        this.bucket = bucket;
    }

    static KeptStashes install(Path bucket) {
        installed = new KeptStashes(bucket);
        ArtifactManagerConfiguration.get().getArtifactManagerFactories().add(new Factory());
        return installed;
    }

    static void uninstall() {
        ArtifactManagerConfiguration.get().getArtifactManagerFactories().clear();
    }

    /** Nothing is unstashed until the latch is counted down. */
    CountDownLatch holdTransfers() {
        transfers = new CountDownLatch(1);
        return transfers;
    }

    void refuseOverwriting() {
        overwrites = false;
    }

    Collection<Integer> fileCounts() {
        return fileCounts.values();
    }

    private static final class Factory extends ArtifactManagerFactory {
        @Override
        public ArtifactManager managerFor(Run<?, ?> build) {
            return new Manager(build);
        }
    }

    private static final class Manager extends StandardArtifactManager
            implements StashManager.StashAwareArtifactManager {
        Manager(Run<?, ?> build) {
            super(build);
        }

        @Override
        public void stash(
                String name,
                FilePath workspace,
                Launcher launcher,
                EnvVars env,
                TaskListener listener,
                String includes,
                String excludes,
                boolean useDefaultExcludes,
                boolean allowEmpty)
                throws IOException, InterruptedException {
            if (!installed.overwrites && installed.fileCounts.containsKey(name)) {
                throw new IOException("Access denied");
            }
            try (OutputStream out = Files.newOutputStream(installed.bucket.resolve(name))) {
                installed.fileCounts.put(
                        name, workspace.archive(ArchiverFactory.TARGZ, out, new DirScanner.Glob("**", null)));
            }
        }

        @Override
        public void unstash(String name, FilePath workspace, Launcher launcher, EnvVars env, TaskListener listener)
                throws IOException, InterruptedException {
            installed.transfers.await();
            new FilePath(installed.bucket.resolve(name).toFile()).untar(workspace, FilePath.TarCompression.GZIP);
        }

        @Override
        public void clearAllStashes(TaskListener listener) {}

        @Override
        public void copyAllArtifactsAndStashes(Run<?, ?> to, TaskListener listener) {}
    }
}
