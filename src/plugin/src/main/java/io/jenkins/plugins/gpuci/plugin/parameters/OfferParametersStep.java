package io.jenkins.plugins.gpuci.plugin.parameters;

import hudson.AbortException;
import hudson.Extension;
import hudson.model.BooleanParameterDefinition;
import hudson.model.Describable;
import hudson.model.JobProperty;
import hudson.model.ParameterDefinition;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.JobPropertyStep;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.StepExecutions;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Gives the job what one call of {@code gpuPipeline} offers, and returns this build's values by the offered names. */
@Restricted(NoExternalUse.class)
public final class OfferParametersStep extends Step {
    public final int call;
    public final List<Map<?, ?>> parameters;
    public final List<?> properties;

    /** @param call counts from 1 in each build */
    @DataBoundConstructor
    public OfferParametersStep(int call, List<Map<?, ?>> parameters, List<?> properties) {
        this.call = call;
        this.parameters = parameters;
        this.properties = properties;
    }

    @Override
    public StepExecution start(StepContext context) {
        return StepExecutions.synchronous(context, this::offer);
    }

    private Map<Object, Object> offer(StepContext context) throws IOException, InterruptedException {
        WorkflowRun run = context.get(WorkflowRun.class);
        TaskListener listener = context.get(TaskListener.class);
        Map<String, Describable<?>> wanted = new LinkedHashMap<>();
        parameters.forEach(offer -> wanted.put(nameOf(offer), definitionOf(offer)));
        JobSettings.in(boundProperties(listener)).forEach(own -> wanted.put(JobSettings.nameOf(own), own));

        // Before the job changes, in case a restart has lost what was noted in the queue.
        UntouchedParameters.of(run);
        ParametersDefinitionProperty declared = AddedSettings.merge(run.getParent(), call, wanted, listener);
        UntouchedParameters.refresh(run, declared, listener);

        Map<Object, Object> values = new LinkedHashMap<>();
        for (Map<?, ?> offer : parameters) {
            String name = nameOf(offer);
            Optional<ParameterValue> value = Optional.ofNullable(run.getAction(ParametersAction.class))
                    .map(given -> given.getParameter(name))
                    .or(() -> Optional.ofNullable(declared.getParameterDefinition(name))
                            .map(ParameterDefinition::getDefaultParameterValue));
            values.put(offer.get("name"), value.map(ParameterValue::getValue).orElse(null));
        }
        return values;
    }

    private String nameOf(Map<?, ?> offer) {
        return offer.get("name") + (call == 1 ? "" : "_" + call);
    }

    private ParameterDefinition definitionOf(Map<?, ?> offer) {
        String description = (String) offer.get("description");
        return offer.get("defaultValue") instanceof Boolean flag
                ? new BooleanParameterDefinition(nameOf(offer), flag, description)
                : new StringParameterDefinition(nameOf(offer), (String) offer.get("defaultValue"), description, true);
    }

    /** As the {@code properties} step would read them. */
    private List<JobProperty<?>> boundProperties(TaskListener listener) throws AbortException {
        List<JobProperty<?>> bound = new ArrayList<>();
        for (Object given : properties) {
            String refusal = "gpuPipeline's 'properties' takes job properties, such as disableConcurrentBuilds(), and '"
                    + given + "' is not one.";
            try {
                JobProperty<?> property = DescribableModel.of(JobPropertyStep.class)
                        .instantiate(Map.of("properties", Collections.singletonList(given)), listener)
                        .getProperties()
                        .get(0);
                if (property == null || !property.getDescriptor().isApplicable(WorkflowJob.class)) {
                    throw new AbortException(refusal);
                }
                bound.add(property);
            } catch (IllegalArgumentException unbound) {
                // A misspelt argument of a real property needs Jenkins's own reason.
                throw new AbortException(
                        given instanceof CharSequence
                                ? refusal
                                : refusal + " "
                                        + ExceptionUtils.getRootCause(unbound).getMessage());
            }
        }
        return bound;
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super(
                    "gpuCiParameters",
                    "Offer the options of gpuPipeline as parameters",
                    WorkflowRun.class,
                    TaskListener.class);
        }
    }
}
