package io.jenkins.plugins.gpuci.plugin.cmake;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.EnvVars;
import hudson.FilePath;
import java.util.Set;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;

/** Describes a step that only the library calls, and that does {@link AgentWork}. */
abstract class AgentStepDescriptor extends StepDescriptor {
    private final String functionName;
    private final String displayName;

    AgentStepDescriptor(String functionName, String displayName) {
        this.functionName = functionName;
        this.displayName = displayName;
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
        return Set.of(FilePath.class, EnvVars.class);
    }

    @Override
    public boolean isAdvanced() {
        return true;
    }
}
