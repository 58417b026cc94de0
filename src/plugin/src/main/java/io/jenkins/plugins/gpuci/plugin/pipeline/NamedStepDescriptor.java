package io.jenkins.plugins.gpuci.plugin.pipeline;

import edu.umd.cs.findbugs.annotations.NonNull;
import java.util.Set;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Describes a step by its two names and the context that it needs. */
@Restricted(NoExternalUse.class)
public abstract class NamedStepDescriptor extends StepDescriptor {
    private final String functionName;
    private final String displayName;
    private final Set<Class<?>> requiredContext;

    protected NamedStepDescriptor(String functionName, String displayName, Class<?>... requiredContext) {
        this.functionName = functionName;
        this.displayName = displayName;
        this.requiredContext = Set.of(requiredContext);
    }

    @Override
    public String getFunctionName() {
        return functionName;
    }

    @NonNull
    @Override
    public String getDisplayName() {
        return displayName;
    }

    @Override
    public Set<? extends Class<?>> getRequiredContext() {
        return requiredContext;
    }
}
