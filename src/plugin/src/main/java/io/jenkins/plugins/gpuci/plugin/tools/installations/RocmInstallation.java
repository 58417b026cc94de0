package io.jenkins.plugins.gpuci.plugin.tools.installations;

import hudson.Extension;
import hudson.tools.ToolProperty;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.util.List;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;

/** The {@code rocm} tool. */
public final class RocmInstallation extends ToolchainInstallation {
    private static final long serialVersionUID = 1L;

    @DataBoundConstructor
    public RocmInstallation(String name, String home, List<? extends ToolProperty<?>> properties) {
        super(name, home, properties);
    }

    @Override
    ToolchainInstallation copy(String name, String home, List<? extends ToolProperty<?>> properties) {
        return new RocmInstallation(name, home, properties);
    }

    @Extension
    @Symbol("rocm")
    public static final class DescriptorImpl extends ToolchainDescriptor<RocmInstallation> {
        public DescriptorImpl() {
            super(Kind.ROCM);
        }
    }
}
