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
import hudson.util.FormValidation;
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
import org.kohsuke.stapler.QueryParameter;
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
        public ListBoxModel doFillCudaItems(@AncestorInPath Item job, @QueryParameter String cuda) {
            return tools(job, CudaInstallation.DescriptorImpl.class).names(cuda);
        }

        @POST
        public FormValidation doCheckCuda(@AncestorInPath Item job, @QueryParameter String value) {
            return tools(job, CudaInstallation.DescriptorImpl.class).checkChoice(value);
        }

        @POST
        public ListBoxModel doFillRocmItems(@AncestorInPath Item job, @QueryParameter String rocm) {
            return tools(job, RocmInstallation.DescriptorImpl.class).names(rocm);
        }

        @POST
        public FormValidation doCheckRocm(@AncestorInPath Item job, @QueryParameter String value) {
            return tools(job, RocmInstallation.DescriptorImpl.class).checkChoice(value);
        }

        @POST
        public ListBoxModel doFillOpenclItems(@AncestorInPath Item job, @QueryParameter String opencl) {
            return tools(job, OpenClInstallation.DescriptorImpl.class).names(opencl);
        }

        @POST
        public FormValidation doCheckOpencl(@AncestorInPath Item job, @QueryParameter String value) {
            return tools(job, OpenClInstallation.DescriptorImpl.class).checkChoice(value);
        }

        private static ToolchainDescriptor<?> tools(
                @CheckForNull Item job, Class<? extends ToolchainDescriptor<?>> type) {
            (job == null ? Jenkins.get() : job).checkPermission(Item.EXTENDED_READ);
            return ExtensionList.lookupSingleton(type);
        }
    }
}
