package io.jenkins.plugins.gpuci.plugin.library;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.pipeline.PipelineCall;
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

/** Returns the parameters that a call of {@code gpuPipeline} offers or, given their values, its cells. */
@Restricted(NoExternalUse.class)
public final class ReadPipelineStep extends Step {
    private final Object arguments;
    private final Map<?, ?> values;

    @DataBoundConstructor
    public ReadPipelineStep(Object arguments, @CheckForNull Map<?, ?> values) {
        this.arguments = arguments;
        this.values = values;
    }

    public Object getArguments() {
        return arguments;
    }

    @CheckForNull
    public Map<?, ?> getValues() {
        return values;
    }

    @Override
    public StepExecution start(StepContext context) throws AbortException {
        try {
            Map<String, Object> answer = PipelineCall.answer(arguments, values);
            return StepExecutions.synchronous(context, ignored -> answer);
        } catch (GpuCiException refusal) {
            throw new AbortException(refusal.getMessage());
        }
    }

    @Extension
    public static final class DescriptorImpl extends StepDescriptor {
        @Override
        public String getFunctionName() {
            return PipelineCall.STEP;
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Read the options of gpuPipeline";
        }

        @Override
        public boolean isAdvanced() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of();
        }
    }
}
