package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.card.architecture.TorchTargets;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** The variables for a hook that builds: those of any build, and the architectures as PyTorch takes them. */
public record PrepareHook(ProjectOptions options) implements Operation.OnAgent {
    @Override
    public Map<String, String> perform(BuildSite site) throws IOException, InterruptedException {
        Map<String, String> variables = new TreeMap<>(TorchTargets.variables(Targets.parse(options.architectures())));
        variables.keySet().removeIf(name -> site.host()
                .variable(name)
                .filter(value -> !value.isBlank())
                .isPresent());
        variables.putAll(new BuildSettings(options, site).variables());
        return variables;
    }
}
