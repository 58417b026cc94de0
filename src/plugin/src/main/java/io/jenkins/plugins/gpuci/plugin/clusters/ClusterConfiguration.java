package io.jenkins.plugins.gpuci.plugin.clusters;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Names;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jenkins.model.GlobalConfiguration;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.StaplerRequest2;

/** The clusters, in the order in which they are asked. A list that is refused changes nothing. */
@Extension
@Symbol("gpuClusters")
public final class ClusterConfiguration extends GlobalConfiguration {
    private volatile List<Cluster> clusters = new ArrayList<>();

    public ClusterConfiguration() {
        if (!DamagedFiles.load(getConfigFile(), this, () -> validate(clusters))) {
            clusters = new ArrayList<>();
        }
    }

    public static ClusterConfiguration get() {
        return ExtensionList.lookupSingleton(ClusterConfiguration.class);
    }

    public List<Cluster> getClusters() {
        return List.copyOf(clusters);
    }

    @DataBoundSetter
    public void setClusters(List<Cluster> clusters) {
        this.clusters = new ArrayList<>(SettingChecks.require(() -> validate(clusters)));
        save();
        Allocations.get().wake();
    }

    @Override
    public boolean configure(StaplerRequest2 request, JSONObject form) throws FormException {
        try {
            setClusters(newInstancesFromHeteroList(
                    request, form, "clusters", Jenkins.get().getDescriptorList(Cluster.class)));
        } catch (IllegalArgumentException e) {
            throw new FormException(ExceptionUtils.getRootCause(e).getMessage(), e, "clusters");
        }
        return true;
    }

    @NonNull
    @Override
    public String getDisplayName() {
        return "GPU clusters";
    }

    private static List<Cluster> validate(List<Cluster> clusters) throws GpuCiException {
        Set<String> names = new HashSet<>();
        for (Cluster cluster : clusters) {
            try {
                cluster.validate();
            } catch (GpuCiException e) {
                throw new GpuCiException(
                        "The cluster " + Names.quote(cluster.getName()) + " is refused. " + e.getMessage());
            }
            if (!names.add(cluster.getName())) {
                throw new GpuCiException("There are two clusters named " + cluster.getName() + ".");
            }
        }
        return clusters;
    }
}
