package io.jenkins.plugins.gpuci.plugin.cmake;

import hudson.Extension;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Returns the variables that set a build's number of jobs and its compiler cache. */
@Restricted(NoExternalUse.class)
public final class GpuBuildSettingsStep extends Step {
    private final Map<String, Object> options;

    @DataBoundConstructor
    public GpuBuildSettingsStep(Map<String, Object> options) {
        this.options = new LinkedHashMap<>(options);
    }

    public Map<String, Object> getOptions() {
        return options;
    }

    @Override
    public StepExecution start(StepContext context) {
        return new AgentWork(context, new Sizing(options));
    }

    @Extension
    public static final class DescriptorImpl extends AgentStepDescriptor {
        public DescriptorImpl() {
            super("gpuBuildSettings", "Choose a build's number of jobs and compiler cache");
        }
    }
}
