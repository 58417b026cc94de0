package io.jenkins.plugins.gpuci.plugin.tools.installations;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.Launcher;
import hudson.Util;
import hudson.model.AbstractBuild;
import hudson.model.AbstractProject;
import hudson.model.BuildListener;
import hudson.model.Item;
import hudson.model.Node;
import hudson.tasks.BuildWrapper;
import hudson.tasks.BuildWrapperDescriptor;
import hudson.util.ListBoxModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.AncestorInPath;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.verb.POST;

/** Gives a freestyle build the tools that its job chose. */
public final class ToolchainBuildWrapper extends BuildWrapper {
    private String cuda;
    private String rocm;
    private String opencl;

    @DataBoundConstructor
    public ToolchainBuildWrapper() {}

    @CheckForNull
    public String getCuda() {
        return cuda;
    }

    @DataBoundSetter
    public void setCuda(@CheckForNull String cuda) {
        this.cuda = Util.fixEmptyAndTrim(cuda);
    }

    @CheckForNull
    public String getRocm() {
        return rocm;
    }

    @DataBoundSetter
    public void setRocm(@CheckForNull String rocm) {
        this.rocm = Util.fixEmptyAndTrim(rocm);
    }

    @CheckForNull
    public String getOpencl() {
        return opencl;
    }

    @DataBoundSetter
    public void setOpencl(@CheckForNull String opencl) {
        this.opencl = Util.fixEmptyAndTrim(opencl);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Environment setUp(AbstractBuild build, Launcher launcher, BuildListener log)
            throws IOException, InterruptedException {
        Node node = build.getBuiltOn();
        if (node == null) {
            throw new AbortException("The build's node has been removed");
        }
        List<ToolchainInstallation> tools = new ArrayList<>();
        for (ToolchainInstallation tool : chosen()) {
            tools.add(tool.forNode(node, log));
        }
        return new Environment() {
            @Override
            public void buildEnvVars(Map<String, String> variables) {
                tools.forEach(tool -> variables.putAll(tool.environment().overrides(variables)));
            }
        };
    }

    private List<ToolchainInstallation> chosen() throws AbortException {
        List<ToolchainInstallation> tools = new ArrayList<>();
        if (cuda != null) {
            tools.add(ExtensionList.lookupSingleton(CudaInstallation.DescriptorImpl.class)
                    .named(cuda));
        }
        if (rocm != null) {
            tools.add(ExtensionList.lookupSingleton(RocmInstallation.DescriptorImpl.class)
                    .named(rocm));
        }
        if (opencl != null) {
            tools.add(ExtensionList.lookupSingleton(OpenClInstallation.DescriptorImpl.class)
                    .named(opencl));
        }
        return tools;
    }

    @Extension
    @Symbol("gpuTools")
    public static final class DescriptorImpl extends BuildWrapperDescriptor {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Provide CUDA, ROCm or OpenCL";
        }

        @Override
        public boolean isApplicable(AbstractProject<?, ?> job) {
            return true;
        }

        @POST
        public ListBoxModel doFillCudaItems(@AncestorInPath Item job) {
            return names(job, CudaInstallation.DescriptorImpl.class);
        }

        @POST
        public ListBoxModel doFillRocmItems(@AncestorInPath Item job) {
            return names(job, RocmInstallation.DescriptorImpl.class);
        }

        @POST
        public ListBoxModel doFillOpenclItems(@AncestorInPath Item job) {
            return names(job, OpenClInstallation.DescriptorImpl.class);
        }

        private static ListBoxModel names(
                @CheckForNull Item job, Class<? extends ToolchainInstallation.ToolchainDescriptor<?>> type) {
            (job == null ? Jenkins.get() : job).checkPermission(Item.EXTENDED_READ);
            return ExtensionList.lookupSingleton(type).names();
        }
    }
}
