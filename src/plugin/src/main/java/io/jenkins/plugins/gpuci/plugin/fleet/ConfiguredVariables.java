package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.EnvVars;
import hudson.model.Node;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import java.io.Serializable;
import java.util.TreeMap;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The variables that Jenkins sets for a node, globally or in its own configuration, on their way to the agent. */
@Restricted(NoExternalUse.class)
public record ConfiguredVariables(TreeMap<String, String> values) implements Serializable {
    public static ConfiguredVariables of(Node node) {
        TreeMap<String, String> values = new TreeMap<>();
        Stream.of(Jenkins.get().getGlobalNodeProperties(), node.getNodeProperties())
                .flatMap(properties -> properties.getAll(EnvironmentVariablesNodeProperty.class).stream())
                .forEach(property -> values.putAll(property.getEnvVars()));
        return new ConfiguredVariables(values);
    }

    /** On the agent: its own variables, with these on top. */
    public EnvVars overAgentsOwn() {
        return new EnvVars(EnvVars.masterEnvVars).overrideExpandingAll(values);
    }

    /** Remoting prints calls in errors and thread names, and variables may be secrets. */
    @Override
    public String toString() {
        return values.size() + " variables";
    }
}
