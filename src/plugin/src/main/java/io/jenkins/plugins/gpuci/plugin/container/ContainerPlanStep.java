package io.jenkins.plugins.gpuci.plugin.container;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.Extension;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.container.ContainerEngine;
import io.jenkins.plugins.gpuci.engine.container.ContainerPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.StepExecutions;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Returns the {@code arguments} and {@code variables} of the container that {@code inGpuContainer} starts. */
@Restricted(NoExternalUse.class)
public final class ContainerPlanStep extends Step {
    private final String engineInfo;
    private final String imageVariables;
    private final String args;

    @DataBoundConstructor
    public ContainerPlanStep(String engineInfo, String imageVariables, String args) {
        this.engineInfo = engineInfo;
        this.imageVariables = imageVariables;
        this.args = args;
    }

    public String getEngineInfo() {
        return engineInfo;
    }

    public String getImageVariables() {
        return imageVariables;
    }

    public String getArgs() {
        return args;
    }

    @Override
    public StepExecution start(StepContext context) throws IOException, InterruptedException {
        ContainerPlan plan;
        try {
            plan = ContainerPlan.of(
                    ContainerEngine.describedBy(engineInfo), context.get(EnvVars.class), imageVariables, args);
        } catch (GpuCiException refusal) {
            throw new AbortException(refusal.getMessage());
        }
        List<String> variables = new ArrayList<>();
        plan.variables().forEach((name, value) -> variables.add(name + "=" + value));
        Map<String, Object> answer = new HashMap<>(Map.of("arguments", plan.arguments(), "variables", variables));
        return StepExecutions.synchronous(context, ignored -> answer);
    }

    @Extension
    public static final class DescriptorImpl extends StepDescriptor {
        @Override
        public String getFunctionName() {
            return "gpuContainerPlan";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Plan a container's cards and toolchains";
        }

        @Override
        public boolean isAdvanced() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(EnvVars.class);
        }
    }
}
