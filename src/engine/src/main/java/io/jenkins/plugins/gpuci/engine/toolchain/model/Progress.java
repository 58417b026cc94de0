package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.host.Sizes;

/** Where an install reports. Calls may come from any thread. */
@FunctionalInterface
public interface Progress {
    Progress SILENT = line -> {};

    /** A line for the build's log. */
    void log(String line);

    /**
     * Called every few seconds during a long download.
     *
     * @param totalBytes 0 when unknown
     */
    default void downloaded(long bytes, long totalBytes) {
        log("Downloaded " + Sizes.format(bytes) + (totalBytes > 0 ? " of " + Sizes.format(totalBytes) : ""));
    }
}
