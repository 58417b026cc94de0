package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Launcher;
import hudson.Util;
import hudson.model.AbstractBuild;
import hudson.model.AbstractProject;
import hudson.model.BuildListener;
import hudson.model.FreeStyleProject;
import hudson.tasks.BuildWrapper;
import hudson.tasks.BuildWrapperDescriptor;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.plugin.lease.CardLeasingWrapper;
import io.jenkins.plugins.gpuci.plugin.lease.FreestyleRequests;
import io.jenkins.plugins.gpuci.plugin.lease.LeasedBuildVariables;
import java.io.IOException;
import java.util.Map;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.StaplerRequest2;

/** Leases cards for the whole of a freestyle build. The queue has taken them by the time that it starts. */
public final class GpuBuildWrapper extends BuildWrapper implements CardLeasingWrapper {
    private String label;
    private int count = 1;

    @DataBoundConstructor
    public GpuBuildWrapper() {}

    @CheckForNull
    public String getLabel() {
        return label;
    }

    @DataBoundSetter
    public void setLabel(@CheckForNull String label) {
        this.label = Util.fixEmptyAndTrim(label);
    }

    public int getCount() {
        return count;
    }

    @DataBoundSetter
    public void setCount(int count) {
        this.count = count;
    }

    @Override
    public Need need() throws GpuCiException {
        return Need.of(label, count);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Environment setUp(AbstractBuild build, Launcher launcher, BuildListener listener) throws IOException {
        Lease lease = FreestyleRequests.get().begin(build, listener);
        return new Environment() {
            @Override
            public void buildEnvVars(Map<String, String> environment) {
                LeasedBuildVariables.addTo(environment, lease);
            }
        };
    }

    @Extension
    @Symbol("leaseGpus")
    public static final class DescriptorImpl extends BuildWrapperDescriptor implements LeaseForm {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Lease GPUs";
        }

        @Override
        public boolean isApplicable(AbstractProject<?, ?> job) {
            return job instanceof FreeStyleProject;
        }

        @Override
        public BuildWrapper newInstance(StaplerRequest2 request, @NonNull JSONObject form) throws FormException {
            return super.newInstance(request, COUNT.require(form));
        }
    }
}
