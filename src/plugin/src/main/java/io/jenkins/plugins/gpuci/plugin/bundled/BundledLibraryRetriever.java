package io.jenkins.plugins.gpuci.plugin.bundled;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.FilePath;
import hudson.model.Run;
import hudson.model.TaskListener;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.libs.LibraryRetriever;

/**
 * Unpacks the library into a build's folder, where the build finds it again after a restart or an upgrade. It has no
 * descriptor, since nobody configures or saves it.
 */
final class BundledLibraryRetriever extends LibraryRetriever {
    /** The library's version is the plugin's. */
    static String version() {
        return Objects.requireNonNull(Jenkins.get().getPluginManager().getPlugin("gpu-ci"))
                .getVersion();
    }

    static InputStream archive() {
        return BundledLibraryRetriever.class.getResourceAsStream("library.zip");
    }

    @Override
    public void retrieve(
            @NonNull String name,
            @NonNull String version,
            boolean changelog,
            @NonNull FilePath target,
            @NonNull Run<?, ?> run,
            @NonNull TaskListener listener)
            throws IOException, InterruptedException {
        retrieve(name, version, target, run, listener);
    }

    @Override
    public void retrieve(
            @NonNull String name,
            @NonNull String version,
            @NonNull FilePath target,
            @NonNull Run<?, ?> run,
            @NonNull TaskListener listener)
            throws IOException, InterruptedException {
        if (!version.equals(version())) {
            throw new AbortException(
                    "There is no " + name + "@" + version + ": the plugin carries " + name + "@" + version()
                            + ", and no library of that name is configured. Leave the version out, or configure a global or folder library that has it.");
        }
        try (InputStream archive = archive()) {
            target.unzipFrom(archive);
        }
    }
}
