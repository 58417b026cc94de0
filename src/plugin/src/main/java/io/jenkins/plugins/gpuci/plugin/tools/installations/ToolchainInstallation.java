package io.jenkins.plugins.gpuci.plugin.tools.installations;

import edu.umd.cs.findbugs.annotations.NonNull;
import edu.umd.cs.findbugs.annotations.SuppressFBWarnings;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.Util;
import hudson.model.Node;
import hudson.model.PersistentDescriptor;
import hudson.model.TaskListener;
import hudson.slaves.NodeSpecific;
import hudson.tools.ToolDescriptor;
import hudson.tools.ToolInstallation;
import hudson.tools.ToolInstaller;
import hudson.tools.ToolProperty;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.plugin.tools.ToolchainUser;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A named toolchain in Manage Jenkins &gt; Tools: a folder on each node, or a version to install. */
public abstract class ToolchainInstallation extends ToolInstallation implements NodeSpecific<ToolchainInstallation> {
    private static final long serialVersionUID = 1L;

    /** Known only in the copy for a node. */
    @SuppressFBWarnings(value = "SE_TRANSIENT_FIELD_NOT_RESTORED", justification = "that copy is never saved")
    private transient Environment environment;

    ToolchainInstallation(String name, String home, List<? extends ToolProperty<?>> properties) {
        super(Util.fixEmptyAndTrim(name), Util.fixEmptyAndTrim(home), properties);
    }

    abstract Kind kind();

    abstract ToolchainInstallation at(String home);

    @Override
    public ToolchainInstallation forNode(@NonNull Node node, TaskListener log)
            throws IOException, InterruptedException {
        ToolchainUser user = new ToolchainUser(AskingBuild.behind(log), node, Map.of(), log);
        Optional<ToolchainInstaller> installer = ToolchainInstaller.of(this, node);
        Toolchain toolchain =
                installer.isPresent() ? installer.get().install(kind(), user) : user.locate(kind(), homeOn(node, log));
        user.announceOnce(toolchain);
        ToolchainInstallation located = at(toolchain.home());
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

    public abstract static class ToolchainDescriptor<T extends ToolchainInstallation> extends ToolDescriptor<T>
            implements PersistentDescriptor {
        @Override
        public List<? extends ToolInstaller> getDefaultInstallers() {
            return List.of(new ToolchainInstaller(null, "latest"));
        }

        public ListBoxModel names() {
            ListBoxModel names = new ListBoxModel();
            names.add("None", "");
            for (ToolchainInstallation tool : getInstallations()) {
                names.add(tool.getName());
            }
            return names;
        }

        ToolchainInstallation named(String name) throws AbortException {
            return Arrays.stream(getInstallations())
                    .filter(tool -> name.equals(tool.getName()))
                    .findFirst()
                    .orElseThrow(() -> new AbortException("There is no " + getDisplayName() + " tool named '" + name
                            + "'. Add it in Manage Jenkins > Tools, or choose another."));
        }
    }
}
