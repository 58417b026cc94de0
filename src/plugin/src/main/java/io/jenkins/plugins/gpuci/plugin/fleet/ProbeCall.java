package io.jenkins.plugins.gpuci.plugin.fleet;

import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.MachineProbe;
import java.time.Duration;
import java.util.TreeMap;
import jenkins.agents.ControllerToAgentCallable;

/**
 * Every agent gets this as it connects, and fetches each class that it needs from the controller. So it carries the bare
 * values of {@link ConfiguredVariables}, and needs Jenkins's own classes only where there are some.
 */
record ProbeCall(TreeMap<String, String> configured, Duration deadline)
        implements ControllerToAgentCallable<Inventory, InterruptedException> {
    @Override
    public Inventory call() throws InterruptedException {
        return MachineProbe.inventory(
                Host.of(configured.isEmpty() ? System.getenv() : new ConfiguredVariables(configured).overAgentsOwn()),
                deadline);
    }

    /** Remoting prints calls in errors and thread names, and variables may be secrets. */
    @Override
    public String toString() {
        return "GPU probe";
    }
}
