package io.jenkins.plugins.gpuci.engine.cell.door;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.container.ContainerEngine;
import io.jenkins.plugins.gpuci.engine.cell.container.ContainerPlan;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;

/**
 * The container that {@code inGpuContainer} starts.
 *
 * @param engineInfo what {@code docker info} printed
 */
public record PlanContainer(String engineInfo, String imageVariables, String args) implements Operation.OnAgent {
    @Override
    public ContainerPlan perform(BuildSite site) throws GpuCiException {
        return ContainerPlan.of(
                ContainerEngine.describedBy(engineInfo), site.host().environment(), imageVariables, args);
    }
}
