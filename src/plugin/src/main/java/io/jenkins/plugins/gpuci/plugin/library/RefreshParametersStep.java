package io.jenkins.plugins.gpuci.plugin.library;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.plugin.parameters.JobSettings;
import io.jenkins.plugins.gpuci.plugin.parameters.UntouchedParameters;
import java.io.IOException;
import java.util.Set;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.StepExecutions;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Makes the parameters that the Jenkinsfile has just declared hold for this build, and not only for the next. */
@Restricted(NoExternalUse.class)
public final class RefreshParametersStep extends Step {
    @DataBoundConstructor
    public RefreshParametersStep() {}

    @Override
    public StepExecution start(StepContext context) {
        return StepExecutions.synchronousVoid(context, RefreshParametersStep::refresh);
    }

    private static void refresh(StepContext context) throws IOException, InterruptedException {
        WorkflowRun run = context.get(WorkflowRun.class);
        JobSettings.joinLists(run.getParent());
        ParametersDefinitionProperty declared = run.getParent().getProperty(ParametersDefinitionProperty.class);
        if (declared != null) {
            UntouchedParameters.refresh(run, declared, context.get(TaskListener.class));
        }
    }

    @Extension
    public static final class DescriptorImpl extends StepDescriptor {
        @Override
        public String getFunctionName() {
            return "refreshParameters";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Give this build the Jenkinsfile's current parameter defaults";
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of(WorkflowRun.class, TaskListener.class);
        }
    }
}
