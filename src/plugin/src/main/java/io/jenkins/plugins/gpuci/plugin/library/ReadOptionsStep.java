package io.jenkins.plugins.gpuci.plugin.library;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Extension;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.options.Options;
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

/** Checks and converts what a library step was called with. The library's {@code checkOptions} calls it. */
@Restricted(NoExternalUse.class)
public final class ReadOptionsStep extends Step {
    private final String step;
    private final Map<?, ?> declarations;
    private final Object arguments;

    @DataBoundConstructor
    public ReadOptionsStep(String step, Map<?, ?> declarations, Object arguments) {
        this.step = step;
        this.declarations = declarations;
        this.arguments = arguments;
    }

    public String getStep() {
        return step;
    }

    public Map<?, ?> getDeclarations() {
        return declarations;
    }

    public Object getArguments() {
        return arguments;
    }

    @Override
    public StepExecution start(StepContext context) throws AbortException {
        try {
            Map<String, Object> values = new Options(step, declarations).read(arguments);
            return StepExecutions.synchronous(context, ignored -> values);
        } catch (GpuCiException refusal) {
            throw new AbortException(refusal.getMessage());
        }
    }

    @Extension
    public static final class DescriptorImpl extends StepDescriptor {
        @Override
        public String getFunctionName() {
            return "gpuCiOptions";
        }

        @NonNull
        @Override
        public String getDisplayName() {
            return "Check the options of a gpu-ci library step";
        }

        @Override
        public boolean isAdvanced() {
            return true;
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> namedArgs) {
            return String.valueOf(namedArgs.get("step"));
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of();
        }
    }
}
