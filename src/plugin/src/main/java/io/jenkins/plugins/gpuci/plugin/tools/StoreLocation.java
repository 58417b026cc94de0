package io.jenkins.plugins.gpuci.plugin.tools;

import hudson.EnvVars;
import hudson.Util;
import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.plugin.fleet.ConfiguredVariables;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * Sent with each call, to tell the agent's side which machine and store it works on.
 *
 * @param build the variables of the build, if any. They choose compilers and programs, but never move the store.
 */
record StoreLocation(ConfiguredVariables configured, TreeMap<String, String> build) implements Serializable {
    static StoreLocation of(Node node, Map<String, String> build) {
        return new StoreLocation(ConfiguredVariables.of(node), new TreeMap<>(build));
    }

    EnvVars agentVariables() {
        return configured.overAgentsOwn();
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
        return "the agent's store";
    }
}
