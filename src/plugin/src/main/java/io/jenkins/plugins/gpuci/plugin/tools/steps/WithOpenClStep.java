package io.jenkins.plugins.gpuci.plugin.tools.steps;

import hudson.Extension;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code withOpenCl}. */
@Restricted(NoExternalUse.class)
public final class WithOpenClStep extends ToolchainStep {
    @DataBoundConstructor
    public WithOpenClStep(Object version) {
        super(version);
    }

    @Extension
    public static final class DescriptorImpl extends ToolchainStepDescriptor {
        public DescriptorImpl() {
            super("withOpenCl", Kind.OPENCL);
        }
    }
}
