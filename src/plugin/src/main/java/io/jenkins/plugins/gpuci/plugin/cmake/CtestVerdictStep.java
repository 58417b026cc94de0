package io.jenkins.plugins.gpuci.plugin.cmake;

import hudson.Extension;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.cmake.CtestVerdict;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Makes CTest's report truthful and small, and returns what the run means. */
@Restricted(NoExternalUse.class)
public final class CtestVerdictStep extends Step {
    private final Map<String, Object> options;
    private final int exitCode;

    @DataBoundConstructor
    public CtestVerdictStep(Map<String, Object> options, int exitCode) {
        this.options = new LinkedHashMap<>(options);
        this.exitCode = exitCode;
    }

    public Map<String, Object> getOptions() {
        return options;
    }

    public int getExitCode() {
        return exitCode;
    }

    @Override
    public StepExecution start(StepContext context) {
        return new AgentWork(context, new Judging(options, exitCode));
    }

    private static final class Judging implements AgentWork.Question {
        private static final long serialVersionUID = 1L;

        @SuppressWarnings("serial") // The step copies them into a LinkedHashMap.
        private final Map<String, Object> options;

        private final int exitCode;

        Judging(Map<String, Object> options, int exitCode) {
            this.options = options;
            this.exitCode = exitCode;
        }

        @Override
        public Map<String, Object> answer(BuildSite site) throws IOException {
            return CtestVerdict.of(options, exitCode, site).toMap();
        }
    }

    @Extension
    public static final class DescriptorImpl extends AgentStepDescriptor {
        public DescriptorImpl() {
            super("ctestVerdict", "Read the results of CTest");
        }
    }
}
