package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import java.io.IOException;

/** One source of one kind of toolchain. */
@FunctionalInterface
public interface ToolchainProvider {
    /**
     * Works out what to install, from indexes alone.
     *
     * @throws Unavailable if the source lacks the version or a component, or cannot be reached
     */
    InstallPlan plan(ToolchainRequest request, SourceContext context) throws IOException, InterruptedException;
}
