package io.jenkins.plugins.gpuci.plugin.tools.installations;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import hudson.FilePath;
import hudson.Util;
import hudson.model.Node;
import hudson.model.TaskListener;
import hudson.tools.InstallSourceProperty;
import hudson.tools.ToolInstallation;
import hudson.tools.ToolInstaller;
import hudson.tools.ToolInstallerDescriptor;
import hudson.tools.ToolLocationNodeProperty;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.plugin.tools.RequestForm;
import io.jenkins.plugins.gpuci.plugin.tools.ToolchainUser;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Gives a tool its folder from the sources and the store that the steps use, and holds it until the build ends. */
public final class ToolchainInstaller extends ToolInstaller {
    private static final String PURPOSE = "tools";

    private final String version;
    private String components;
    private String architectures;
    private String hostCompiler;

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

    @CheckForNull
    public String getHostCompiler() {
        return hostCompiler;
    }

    @DataBoundSetter
    public void setHostCompiler(@CheckForNull String hostCompiler) {
        this.hostCompiler = Util.fixEmptyAndTrim(hostCompiler);
    }

    /** The installer that Jenkins would use for a tool on a node, if it is one of these. */
    static Optional<ToolchainInstaller> of(ToolchainInstallation tool, Node node) {
        ToolLocationNodeProperty locations = node.getNodeProperty(ToolLocationNodeProperty.class);
        InstallSourceProperty sources = tool.getProperties().get(InstallSourceProperty.class);
        if (sources == null || (locations != null && locations.getHome(tool) != null)) {
            return Optional.empty();
        }
        return sources.installers.stream()
                .filter(installer -> installer.appliesTo(node))
                .findFirst()
                .filter(ToolchainInstaller.class::isInstance)
                .map(ToolchainInstaller.class::cast);
    }

    /** The whole answer: a folder alone does not tell of the libraries and the host compiler that were asked for. */
    Toolchain install(Kind kind, ToolchainUser user) throws IOException, InterruptedException {
        return user.install(() -> request(kind), PURPOSE);
    }

    ToolchainRequest request(Kind kind) throws GpuCiException {
        return RequestForm.request(kind, version, components, architectures).withHostCompiler(hostCompiler);
    }

    @Override
    public FilePath performInstallation(ToolInstallation tool, Node node, TaskListener log)
            throws IOException, InterruptedException {
        if (!(tool instanceof ToolchainInstallation wanted)) {
            throw new AbortException("'" + tool.getName() + "' is not a GPU toolchain. Give it another installer.");
        }
        ToolchainUser user = new ToolchainUser(AskingBuild.behind(log), node, Map.of(), log);
        Toolchain toolchain = install(wanted.kind(), user);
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
