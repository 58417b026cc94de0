package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.io.IOException;

/** One source of one kind of toolchain. */
@FunctionalInterface
public interface Provider {
    /**
     * Works out what to install, from indexes alone.
     *
     * @throws Unavailable if the source lacks the version or a component, or cannot be reached
     */
    Plan plan(ToolchainRequest request, Context context) throws IOException, InterruptedException;
}
