package io.jenkins.plugins.gpuci.plugin.tools;

import hudson.EnvVars;
import hudson.Util;
import hudson.model.Node;
import hudson.slaves.EnvironmentVariablesNodeProperty;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/**
 * Sent with each call, to tell the agent's side which machine and store it works on.
 *
 * @param configured the variables that Jenkins sets for the node, on top of the agent's own
 * @param build the variables of the build, if any. They choose compilers and programs, but never move the store.
 */
record AgentView(TreeMap<String, String> configured, TreeMap<String, String> build) implements Serializable {
    static AgentView of(Node node, Map<String, String> build) {
        TreeMap<String, String> configured = new TreeMap<>();
        Stream.of(Jenkins.get().getGlobalNodeProperties(), node.getNodeProperties())
                .flatMap(properties -> properties.getAll(EnvironmentVariablesNodeProperty.class).stream())
                .forEach(property -> configured.putAll(property.getEnvVars()));
        return new AgentView(configured, new TreeMap<>(build));
    }

    EnvVars agentVariables() {
        return new EnvVars(EnvVars.masterEnvVars).overrideExpandingAll(configured);
    }

    Host host() {
        EnvVars variables = agentVariables();
        return Host.of(variables).withEnvironment(build.isEmpty() ? variables : build);
    }

    Path store(File agentRoot) {
        String moved = Util.fixEmptyAndTrim(agentVariables().get("GPU_CI_HOME"));
        return agentRoot.toPath().resolve(moved == null ? "tools/gpu-ci" : moved);
    }

    /** For the calls that download nothing. */
    Toolchains offline(File agentRoot, Progress progress) {
        return new Toolchains(host(), store(agentRoot), ToolchainSettings.defaults(), progress);
    }

    /** Remoting prints calls in errors and thread names, and a build's variables may be secrets. */
    @Override
    public String toString() {
        return "AgentView";
    }
}
