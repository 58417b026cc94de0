package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import java.io.IOException;
import java.util.Map;

/** The variables for a hook that builds, which are those of any build. */
public record PrepareHook(ProjectOptions options) implements Operation.OnAgent {
    @Override
    public Map<String, String> perform(BuildSite site) throws IOException, InterruptedException {
        return new BuildSettings(options, site).variables();
    }
}
