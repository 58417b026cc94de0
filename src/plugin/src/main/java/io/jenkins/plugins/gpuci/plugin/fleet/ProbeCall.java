package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.EnvVars;
import hudson.model.Node;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.inventory.Inventory;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import jenkins.agents.ControllerToAgentCallable;

/** @param variables the node's configured variables, which its builds see on top of the agent's own */
record ProbeCall(TreeMap<String, String> variables, Duration deadline)
        implements ControllerToAgentCallable<Inventory, InterruptedException> {

    static ProbeCall of(Node node, Duration deadline) {
        EnvironmentVariablesNodeProperty configured = node.getNodeProperty(EnvironmentVariablesNodeProperty.class);
        return new ProbeCall(new TreeMap<>(configured == null ? Map.of() : configured.getEnvVars()), deadline);
    }

    @Override
    public Inventory call() throws InterruptedException {
        EnvVars environment = new EnvVars(EnvVars.masterEnvVars);
        environment.overrideExpandingAll(variables);
        return Inventory.take(Host.of(environment), deadline);
    }
}
