package io.jenkins.plugins.gpuci.plugin.steps;

import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import jenkins.model.Jenkins;

/** Checks a card expression in a form. */
final class LabelValidation {
    private LabelValidation() {}

    static FormValidation check(String label) {
        Jenkins.get().checkPermission(Jenkins.READ);
        try {
            Need.of(label, 1);
            return FormValidation.ok();
        } catch (GpuCiException e) {
            return FormValidation.error(e.getMessage());
        }
    }
}
