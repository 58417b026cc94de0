package io.jenkins.plugins.gpuci.plugin.clusters.kubernetes;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.Descriptor;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import org.jenkinsci.plugins.variant.OptionalExtension;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** The volume in which a cluster's pods keep their toolchains and caches. */
public final class PodStore implements Describable<PodStore> {
    private String claim;
    private String hostPath;

    @DataBoundConstructor
    public PodStore() {}

    @CheckForNull
    public String getClaim() {
        return claim;
    }

    @DataBoundSetter
    public void setClaim(@CheckForNull String claim) {
        this.claim = Util.fixEmptyAndTrim(claim);
    }

    @CheckForNull
    public String getHostPath() {
        return hostPath;
    }

    @DataBoundSetter
    public void setHostPath(@CheckForNull String hostPath) {
        this.hostPath = Util.fixEmptyAndTrim(hostPath);
    }

    boolean isSet() {
        return claim != null || hostPath != null;
    }

    void validate() throws GpuCiException {
        if (claim != null && hostPath != null) {
            throw new GpuCiException("Its store is a claim or a hostPath. Give one.");
        }
        if (hostPath != null && !hostPath.startsWith("/")) {
            throw new GpuCiException("Its store's hostPath must be an absolute path.");
        }
    }

    @OptionalExtension(requirePlugins = KubernetesCluster.PLUGIN)
    public static final class DescriptorImpl extends Descriptor<PodStore> {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Store";
        }
    }
}
