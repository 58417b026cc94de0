package io.jenkins.plugins.gpuci.engine.toolchain.store;

import java.nio.file.Path;

/** A toolchain in the store. */
public record Installed(Path home, Receipt receipt) {}
