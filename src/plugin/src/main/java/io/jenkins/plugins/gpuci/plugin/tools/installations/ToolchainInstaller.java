package io.jenkins.plugins.gpuci.plugin.tools.installations;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Node;
import hudson.model.TaskListener;
import hudson.tools.ToolInstallation;
import hudson.tools.ToolInstaller;
import hudson.tools.ToolInstallerDescriptor;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.plugin.tools.RequestForm;
import io.jenkins.plugins.gpuci.plugin.tools.ToolchainUser;
import java.io.IOException;
import java.util.Map;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Gives a tool its folder from the sources and the store that the steps use, and holds it until the build ends. */
public final class ToolchainInstaller extends ToolInstaller {
    private static final String PURPOSE = "tools";

    private final String version;
    private String components;
    private String architectures;

    @DataBoundConstructor
    public ToolchainInstaller(@CheckForNull String label, String version) {
        super(label);
        this.version = Util.fixNull(version).strip();
    }

    public String getVersion() {
        return version;
    }

    @CheckForNull
    public String getComponents() {
        return components;
    }

    @DataBoundSetter
    public void setComponents(@CheckForNull String components) {
        this.components = Util.fixEmptyAndTrim(components);
    }

    @CheckForNull
    public String getArchitectures() {
        return architectures;
    }

    @DataBoundSetter
    public void setArchitectures(@CheckForNull String architectures) {
        this.architectures = Util.fixEmptyAndTrim(architectures);
    }

    @Override
    public FilePath performInstallation(ToolInstallation tool, Node node, TaskListener log)
            throws IOException, InterruptedException {
        if (!(tool instanceof ToolchainInstallation wanted)) {
            throw new AbortException("'" + tool.getName() + "' is not a GPU toolchain. Give it another installer.");
        }
        ToolchainUser user = new ToolchainUser(AskingBuild.behind(log), node, Map.of(), log);
        Toolchain toolchain =
                user.install(() -> RequestForm.request(wanted.kind(), version, components, architectures), PURPOSE);
        user.announceOnce(toolchain);
        return new FilePath(node.getChannel(), toolchain.home());
    }

    @Extension
    @Symbol("gpuToolchain")
    public static final class DescriptorImpl extends ToolInstallerDescriptor<ToolchainInstaller>
            implements RequestForm {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Install from the GPU toolchain sources";
        }

        @Override
        public boolean isApplicable(Class<? extends ToolInstallation> type) {
            return ToolchainInstallation.class.isAssignableFrom(type);
        }

        /** The form does not say whose installer this is, and the kind only chooses the example in a message. */
        @Override
        public Kind kind() {
            return Kind.CUDA;
        }
    }
}
