package io.jenkins.plugins.gpuci.engine.cell.door;

import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;

/** Says why a build does no work. Whoever has a page for the build shows it there. */
public record ExplainBuild(String reason) implements Operation.Anywhere {
    @Override
    public String perform() {
        return reason;
    }
}
