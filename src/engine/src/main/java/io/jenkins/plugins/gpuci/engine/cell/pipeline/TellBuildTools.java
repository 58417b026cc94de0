package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import io.jenkins.plugins.gpuci.engine.card.architecture.AmdTarget;
import io.jenkins.plugins.gpuci.engine.card.architecture.Targets;
import io.jenkins.plugins.gpuci.engine.card.architecture.TorchTargets;
import io.jenkins.plugins.gpuci.engine.cell.cmake.ToolVariables;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The variables that tell CMake, hipcc, PyTorch and uv what a cell is built for, in all of its phases.
 *
 * @param named whether the Jenkinsfile chose the architectures, which then win over an agent's own for hipcc and PyTorch
 */
public record TellBuildTools(List<String> architectures, boolean named) implements Operation.OnAgent {
    @Override
    public Map<String, String> perform(BuildSite site) throws IOException, InterruptedException {
        ToolVariables tools = new ToolVariables(site)
                .offer(TorchTargets.variables(Targets.parse(architectures)), named)
                .offer(AmdTarget.hipccVariables(architectures), named);
        TorchBuilds.suiting(site).ifPresent(build -> tools.offer(Map.of("UV_TORCH_BACKEND", build), false));
        String targets = String.join(";", architectures);
        if (!targets.isEmpty() && site.toolchain(Kind.CUDA).isPresent()) {
            tools.offer(Map.of("CUDAARCHS", targets), true);
        }
        Map<String, String> variables = tools.toSet();
        if (!targets.isEmpty()) {
            variables.put("GPU_CI_ARCHITECTURES", targets);
        }
        return variables;
    }
}
