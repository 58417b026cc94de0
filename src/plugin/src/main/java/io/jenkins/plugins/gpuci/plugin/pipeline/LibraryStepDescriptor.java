package io.jenkins.plugins.gpuci.plugin.pipeline;

import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Describes a step that is meant for the library, and so is listed among the advanced ones. */
@Restricted(NoExternalUse.class)
public abstract class LibraryStepDescriptor extends NamedStepDescriptor {
    protected LibraryStepDescriptor(String functionName, String displayName, Class<?>... requiredContext) {
        super(functionName, displayName, requiredContext);
    }

    @Override
    public boolean isAdvanced() {
        return true;
    }
}
