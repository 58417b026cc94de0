package io.jenkins.plugins.gpuci.plugin.tools.installations;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.Util;
import hudson.model.Node;
import hudson.model.TaskListener;
import hudson.slaves.NodeSpecific;
import hudson.tools.ToolInstallation;
import hudson.tools.ToolProperty;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.plugin.container.EnclosingContainer;
import io.jenkins.plugins.gpuci.plugin.tools.ToolchainUser;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** A named toolchain in Manage Jenkins &gt; Tools: a folder on each node, or a version to install. */
public abstract class ToolchainInstallation extends ToolInstallation implements NodeSpecific<ToolchainInstallation> {
    private static final long serialVersionUID = 1L;

    /** Known only in the copy for a node. */
    private transient Environment environment;

    ToolchainInstallation(String name, String home, List<? extends ToolProperty<?>> properties) {
        super(requireName(name), Util.fixEmptyAndTrim(home), properties);
    }

    private static String requireName(@CheckForNull String name) {
        if (name == null || name.isBlank()) {
            throw new IllegalArgumentException("A CUDA, ROCm or OpenCL tool has no name. Name it, or delete it.");
        }
        return name.trim();
    }

    /** A saved tool may have no name, which would break the search for any tool of any type. */
    @Override
    protected Object readResolve() {
        return getName() == null ? copy("unnamed", getHome(), getProperties().toList()) : super.readResolve();
    }

    Kind kind() {
        return ((ToolchainDescriptor<?>) getDescriptor()).kind;
    }

    abstract ToolchainInstallation copy(String name, String home, List<? extends ToolProperty<?>> properties);

    @Override
    public ToolchainInstallation forNode(@NonNull Node node, TaskListener log)
            throws IOException, InterruptedException {
        ToolchainUser user = new ToolchainUser(AskingBuild.behind(log), node, Map.of(), log);
        Optional<ToolchainInstaller> installer = ToolchainInstaller.of(this, node);
        Toolchain toolchain =
                installer.isPresent() ? installer.get().install(kind(), user) : user.locate(kind(), homeOn(node, log));
        Optional<StepContext> directive = ToolsDirective.behind(log);
        if (directive.isPresent()) {
            new EnclosingContainer(directive.get(), toolchain).requireReachedByVariables();
        }
        user.announceOnce(toolchain);
        ToolchainInstallation located = copy(getName(), toolchain.home(), List.of());
        located.environment = toolchain.environment();
        return located;
    }

    private String homeOn(Node node, TaskListener log) throws IOException, InterruptedException {
        String home = Util.fixEmptyAndTrim(translateFor(node, log));
        if (home == null) {
            throw new AbortException("The " + kind().displayName() + " tool '" + getName() + "' has no folder on "
                    + node.getDisplayName() + ". Give it a home or an installer, or give the node a tool location.");
        }
        return home;
    }

    /** Declarative passes an empty map and applies it later, so folders go in as {@code PATH+CUDA} and the like. */
    @Override
    public void buildEnvVars(EnvVars variables) {
        if (environment != null) {
            variables.putAll(environment.variables());
            environment
                    .paths()
                    .forEach((name, folders) -> variables.put(
                            name + "+" + kind().name(),
                            String.join(environment.os().pathSeparator(), folders)));
        }
    }

    Environment environment() {
        return environment;
    }
}
