package io.jenkins.plugins.gpuci.plugin.tools.steps;

import hudson.Extension;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code withRocm}. */
@Restricted(NoExternalUse.class)
public final class WithRocmStep extends HostCompilerStep {
    @DataBoundConstructor
    public WithRocmStep(Object version) {
        super(version);
    }

    @Extension
    public static final class DescriptorImpl extends ToolchainStepDescriptor {
        public DescriptorImpl() {
            super("withRocm", Kind.ROCM);
        }
    }
}
