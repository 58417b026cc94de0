package io.jenkins.plugins.gpuci.engine.toolchain.model;

/** Where an install reports. Calls may come from any thread. */
@FunctionalInterface
public interface Progress {
    Progress SILENT = line -> {};

    /** A line for the build's log. */
    void log(String line);
}
