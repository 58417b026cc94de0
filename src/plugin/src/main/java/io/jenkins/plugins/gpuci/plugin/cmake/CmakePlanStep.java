package io.jenkins.plugins.gpuci.plugin.cmake;

import hudson.Extension;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.cmake.CmakePlan;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Returns the commands that configure, build or test a CMake project. */
@Restricted(NoExternalUse.class)
public final class CmakePlanStep extends Step {
    private final String task;
    private final Map<String, Object> options;

    @DataBoundConstructor
    public CmakePlanStep(String task, Map<String, Object> options) {
        this.task = task;
        this.options = new LinkedHashMap<>(options);
    }

    public String getTask() {
        return task;
    }

    public Map<String, Object> getOptions() {
        return options;
    }

    @Override
    public StepExecution start(StepContext context) {
        return new AgentWork(context, new Planning(task, options));
    }

    private static final class Planning implements AgentWork.Question {
        private static final long serialVersionUID = 1L;

        private final String task;

        @SuppressWarnings("serial") // The step copies them into a LinkedHashMap.
        private final Map<String, Object> options;

        Planning(String task, Map<String, Object> options) {
            this.task = task;
            this.options = options;
        }

        @Override
        public Map<String, Object> answer(BuildSite site) throws IOException {
            CmakePlan plan = CmakePlan.of(task, options, site);
            plan.writeFiles();
            return plan.toMap();
        }
    }

    @Extension
    public static final class DescriptorImpl extends AgentStepDescriptor {
        public DescriptorImpl() {
            super("cmakePlan", "Plan a CMake project's commands");
        }
    }
}
