package io.jenkins.plugins.gpuci.plugin.cmake;

import hudson.Extension;
import hudson.FilePath;
import hudson.LauncherDecorator;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Runs the block that calls ctest under a {@link ResultsBeforeKill}. */
@Restricted(NoExternalUse.class)
public final class CtestWatchStep extends Step {
    private final Map<String, Object> options;

    @DataBoundConstructor
    public CtestWatchStep(Map<String, Object> options) {
        this.options = new LinkedHashMap<>(options);
    }

    public Map<String, Object> getOptions() {
        return options;
    }

    @Override
    public StepExecution start(StepContext context) {
        return new Execution(context, options);
    }

    private static final class Execution extends StepExecution {
        private static final long serialVersionUID = 1L;

        private final Map<String, Object> options;

        Execution(StepContext context, Map<String, Object> options) {
            super(context);
            this.options = options;
        }

        @Override
        public boolean start() throws IOException, InterruptedException {
            StepContext context = getContext();
            var keeper = new ResultsBeforeKill(context.get(FilePath.class).getRemote(), options);
            context.newBodyInvoker()
                    .withContext(BodyInvoker.mergeLauncherDecorators(context.get(LauncherDecorator.class), keeper))
                    .withCallback(BodyExecutionCallback.wrap(context))
                    .start();
            return false;
        }
    }

    @Extension
    public static final class DescriptorImpl extends AgentStepDescriptor {
        public DescriptorImpl() {
            super("ctestWatch", "Keep the results of CTest if it is stopped");
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }
    }
}
