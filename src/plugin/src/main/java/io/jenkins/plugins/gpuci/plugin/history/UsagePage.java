package io.jenkins.plugins.gpuci.plugin.history;

import hudson.model.ModelObject;

/** Where the fleet's card-hours went. */
public final class UsagePage implements ModelObject {
    @Override
    public String getDisplayName() {
        return "Usage";
    }
}
