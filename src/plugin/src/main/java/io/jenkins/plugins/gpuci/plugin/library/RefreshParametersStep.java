package io.jenkins.plugins.gpuci.plugin.library;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.BulkChange;
import hudson.Extension;
import hudson.model.Job;
import hudson.model.ParameterDefinition;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Run;
import hudson.model.TaskListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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
        Run<?, ?> run = context.get(Run.class);
        joinLists(run.getParent());
        ParametersDefinitionProperty declared = run.getParent().getProperty(ParametersDefinitionProperty.class);
        ParametersAction given = run.getAction(ParametersAction.class);
        if (declared != null && given != null) {
            replaceOldDefaults(run, given, declared, context.get(TaskListener.class));
        }
    }

    /** Jenkins keeps each list of parameters that {@code properties} was given, but offers only the first. */
    private static void joinLists(Job<?, ?> job) throws IOException {
        List<ParametersDefinitionProperty> lists = job.getAllProperties().stream()
                .filter(ParametersDefinitionProperty.class::isInstance)
                .map(ParametersDefinitionProperty.class::cast)
                .toList();
        if (lists.size() < 2) {
            return;
        }
        Map<String, ParameterDefinition> byName = new LinkedHashMap<>();
        try (BulkChange change = new BulkChange(job)) {
            for (ParametersDefinitionProperty list : lists) {
                list.getParameterDefinitions().forEach(each -> byName.putIfAbsent(each.getName(), each));
                job.removeProperty(list);
            }
            job.addProperty(new ParametersDefinitionProperty(new ArrayList<>(byName.values())));
            change.commit();
        }
    }

    private static void replaceOldDefaults(
            Run<?, ?> run, ParametersAction given, ParametersDefinitionProperty declared, TaskListener listener)
            throws IOException {
        Set<String> untouched = UntouchedParameters.get().of(given);
        List<ParameterValue> values = new ArrayList<>(given.getAllParameters());
        values.replaceAll(value -> {
            ParameterDefinition definition = declared.getParameterDefinition(value.getName());
            if (!untouched.contains(value.getName())
                    || UntouchedParameters.storedDefault(definition).isEmpty()
                    || UntouchedParameters.isDefault(value, declared)) {
                return value;
            }
            ParameterValue current = definition.getDefaultParameterValue();
            listener.getLogger()
                    .println(value.getName() + " is '" + current.getValue() + "', as the Jenkinsfile now says. It was"
                            + " left at its earlier default, '" + value.getValue() + "'.");
            return current;
        });
        if (!values.equals(given.getAllParameters())) {
            List<String> admitted =
                    given.getParameters().stream().map(ParameterValue::getName).toList();
            run.removeAction(given);
            run.addAction(new ParametersAction(values, admitted));
            run.save();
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
            return Set.of(Run.class, TaskListener.class);
        }
    }
}
