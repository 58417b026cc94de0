package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import java.io.IOException;
import java.util.Map;

/** The variables for a cell's own tests. */
public record ConfineTests() implements Operation.OnAgent {
    @Override
    public Map<String, String> perform(BuildSite site) throws IOException, InterruptedException {
        return new Confinement(site, true).variables();
    }
}
