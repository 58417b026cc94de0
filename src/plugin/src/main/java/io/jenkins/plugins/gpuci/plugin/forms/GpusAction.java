package io.jenkins.plugins.gpuci.plugin.forms;

import hudson.model.Action;
import hudson.model.Api;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A page at {@code gpus}, which is also a remote API. */
@Restricted(NoExternalUse.class)
public interface GpusAction extends Action {
    default Api getApi() {
        return new Api(this);
    }

    @Override
    default String getIconFileName() {
        return "symbol-hardware-chip-outline plugin-ionicons-api";
    }

    @Override
    default String getDisplayName() {
        return "GPUs";
    }

    @Override
    default String getUrlName() {
        return "gpus";
    }
}
