package io.jenkins.plugins.gpuci.plugin.tools.installations;

import hudson.Extension;
import hudson.tools.ToolProperty;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.util.List;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;

/** The {@code opencl} tool. */
public final class OpenClInstallation extends ToolchainInstallation {
    private static final long serialVersionUID = 1L;

    @DataBoundConstructor
    public OpenClInstallation(String name, String home, List<? extends ToolProperty<?>> properties) {
        super(name, home, properties);
    }

    @Override
    ToolchainInstallation copy(String name, String home, List<? extends ToolProperty<?>> properties) {
        return new OpenClInstallation(name, home, properties);
    }

    @Extension
    @Symbol("opencl")
    public static final class DescriptorImpl extends ToolchainDescriptor<OpenClInstallation> {
        public DescriptorImpl() {
            super(Kind.OPENCL);
        }
    }
}
