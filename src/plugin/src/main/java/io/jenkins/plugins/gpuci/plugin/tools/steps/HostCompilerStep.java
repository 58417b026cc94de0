package io.jenkins.plugins.gpuci.plugin.tools.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Util;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundSetter;

/** A step whose toolchain has a host compiler. */
@Restricted(NoExternalUse.class)
public abstract class HostCompilerStep extends ToolchainStep {
    private String hostCompiler;

    HostCompilerStep(@CheckForNull Object version) {
        super(version);
    }

    @CheckForNull
    @Override
    public String getHostCompiler() {
        return hostCompiler;
    }

    @DataBoundSetter
    public void setHostCompiler(@CheckForNull String hostCompiler) {
        this.hostCompiler = Util.fixEmptyAndTrim(hostCompiler);
    }
}
