package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.card.architecture.TorchTargets;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The variables that tell CMake, hipcc, PyTorch and uv what a cell is built for, in all of its phases.
 *
 * @param named whether the Jenkinsfile chose the architectures, which then win over an agent's own for hipcc and PyTorch
 * @param own the names in the cell's {@code environment}, which is left as it is
 */
public record TellBuildTools(List<String> architectures, boolean named, List<String> own) implements Operation.OnAgent {
    private static final String BACKEND = "UV_TORCH_BACKEND";

    @Override
    public Map<String, String> perform(BuildSite site) throws IOException, InterruptedException {
        Map<String, String> variables = new TreeMap<>(TorchTargets.variables(Targets.parse(architectures)));
        variables.putAll(AmdTarget.hipccVariables(architectures));
        TorchBuilds.suiting(site).ifPresent(build -> variables.put(BACKEND, build));
        variables
                .keySet()
                .removeIf(name ->
                        (!named || name.equals(BACKEND)) && site.variable(name).isPresent());
        String targets = String.join(";", architectures);
        if (!targets.isEmpty() && site.toolchain(Kind.CUDA).isPresent()) {
            variables.put("CUDAARCHS", targets);
        }
        own.forEach(variables::remove);
        if (!targets.isEmpty()) {
            variables.put("GPU_CI_ARCHITECTURES", targets);
        }
        return variables;
    }
}
