package io.jenkins.plugins.gpuci.plugin.steps;

import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.plugin.forms.WholeNumberField;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** Checks the fields of every form that asks for cards. */
@Restricted(NoExternalUse.class)
public interface LeaseForm {
    WholeNumberField COUNT = new WholeNumberField("count", "The number of cards", 1, Need.COUNT_LIMIT);
    WholeNumberField TIMEOUT = new WholeNumberField("timeout", "The longest wait", 0, Integer.MAX_VALUE);

    @POST
    default FormValidation doCheckLabel(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.READ);
        try {
            return MatchingNodes.describe(Need.of(value, 1));
        } catch (GpuCiException e) {
            return FormValidation.error(e.getMessage());
        }
    }

    @POST
    default FormValidation doCheckCount(@QueryParameter String value, @QueryParameter String label) {
        Jenkins.get().checkPermission(Jenkins.READ);
        int count = COUNT.read(value).orElse(1);
        try {
            return count == 1 ? COUNT.check(value) : MatchingNodes.describe(Need.of(label, count));
        } catch (GpuCiException shownAtTheLabel) {
            return FormValidation.ok();
        }
    }

    @POST
    default FormValidation doCheckTimeout(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.READ);
        return TIMEOUT.check(value);
    }
}
