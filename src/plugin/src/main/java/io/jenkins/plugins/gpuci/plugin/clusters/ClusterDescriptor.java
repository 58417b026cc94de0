package io.jenkins.plugins.gpuci.plugin.clusters;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.model.Descriptor;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.plugin.forms.WholeNumberField;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** Checks the fields that every kind of cluster has. */
public abstract class ClusterDescriptor extends Descriptor<Cluster> {

    private static final WholeNumberField MAX_PENDING =
            new WholeNumberField("maxPending", "The most pending jobs", 1, Integer.MAX_VALUE);
    private static final WholeNumberField MAX_WAIT =
            new WholeNumberField("maxWait", "The longest wait", 1, Integer.MAX_VALUE);

    @Override
    public Cluster newInstance(StaplerRequest2 request, @NonNull JSONObject form) throws FormException {
        return super.newInstance(request, MAX_WAIT.require(MAX_PENDING.require(form)));
    }

    @POST
    public FormValidation doCheckName(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return SettingChecks.validate(() -> Cluster.requireName(value.strip()));
    }

    @POST
    public FormValidation doCheckMaxPending(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return MAX_PENDING.check(value);
    }

    @POST
    public FormValidation doCheckMaxWait(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return MAX_WAIT.check(value);
    }
}
