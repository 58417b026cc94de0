package io.jenkins.plugins.gpuci.plugin.fleet;

import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.inventory.Inventory;
import java.time.Duration;
import jenkins.agents.ControllerToAgentCallable;

record ProbeCall(ConfiguredVariables variables, Duration deadline)
        implements ControllerToAgentCallable<Inventory, InterruptedException> {
    @Override
    public Inventory call() throws InterruptedException {
        return Inventory.take(Host.of(variables.overAgentsOwn()), deadline);
    }
}
