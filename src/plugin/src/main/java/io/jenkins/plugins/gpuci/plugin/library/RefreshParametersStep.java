package io.jenkins.plugins.gpuci.plugin.library;

import hudson.Extension;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.plugin.parameters.JobSettings;
import io.jenkins.plugins.gpuci.plugin.parameters.UntouchedParameters;
import io.jenkins.plugins.gpuci.plugin.pipeline.NamedStepDescriptor;
import java.io.IOException;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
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
    public static final class DescriptorImpl extends NamedStepDescriptor {
        public DescriptorImpl() {
            super(
                    "refreshParameters",
                    "Give this build the Jenkinsfile's current parameter defaults",
                    WorkflowRun.class,
                    TaskListener.class);
        }
    }
}
