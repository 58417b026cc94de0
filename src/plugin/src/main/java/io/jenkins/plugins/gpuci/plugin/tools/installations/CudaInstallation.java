package io.jenkins.plugins.gpuci.plugin.tools.installations;

import hudson.Extension;
import hudson.tools.ToolProperty;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.util.List;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;

/** The {@code cuda} tool. */
public final class CudaInstallation extends ToolchainInstallation {
    private static final long serialVersionUID = 1L;

    @DataBoundConstructor
    public CudaInstallation(String name, String home, List<? extends ToolProperty<?>> properties) {
        super(name, home, properties);
    }

    @Override
    ToolchainInstallation copy(String name, String home, List<? extends ToolProperty<?>> properties) {
        return new CudaInstallation(name, home, properties);
    }

    @Extension
    @Symbol("cuda")
    public static final class DescriptorImpl extends ToolchainDescriptor<CudaInstallation> {
        public DescriptorImpl() {
            super(Kind.CUDA);
        }
    }
}
