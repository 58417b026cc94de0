package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import java.io.IOException;

/** After an unpacked workspace's tests, answers with a doubt if one may have passed for the wrong reason, or else with nothing. */
public record JudgeBuildTool() implements Operation.OnAgent {
    @Override
    public String perform(BuildSite site) throws IOException {
        return BuildToolWatch.at(site)
                .troubleMet()
                .map(trouble -> "A build that a test ran has failed, perhaps not for the reason that the test expects. "
                        + trouble)
                .orElse("");
    }
}
