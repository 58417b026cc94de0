package io.jenkins.plugins.gpuci.plugin.library;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.BooleanParameterDefinition;
import hudson.model.ChoiceParameterDefinition;
import hudson.model.Job;
import hudson.model.ParameterDefinition;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.StringParameterDefinition;
import hudson.model.listeners.RunListener;
import hudson.model.queue.QueueListener;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Remembers which of a build's parameters held the job's defaults when it was asked for. Later is too late to tell,
 * since this build or the one before it then stores other defaults. Nothing is added to any build's record.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class UntouchedParameters extends QueueListener {
    private final Map<ParametersAction, Set<String>> names = Collections.synchronizedMap(new WeakHashMap<>());

    static UntouchedParameters get() {
        return ExtensionList.lookupSingleton(UntouchedParameters.class);
    }

    /** Only for the kinds whose default is stored: others may compute theirs, and the queue is locked. */
    static Optional<String> storedDefault(@CheckForNull ParameterDefinition definition) {
        if (definition instanceof StringParameterDefinition text) {
            return Optional.of(comparable(text.getDefaultValue()));
        }
        if (definition instanceof BooleanParameterDefinition flag) {
            return Optional.of(comparable(flag.isDefaultValue()));
        }
        return definition instanceof ChoiceParameterDefinition choice
                ? choice.getChoices().stream().findFirst().map(UntouchedParameters::comparable)
                : Optional.empty();
    }

    static boolean isDefault(ParameterValue value, ParametersDefinitionProperty definitions) {
        return storedDefault(definitions.getParameterDefinition(value.getName()))
                .filter(stored -> stored.equals(comparable(value.getValue())))
                .isPresent();
    }

    Set<String> of(ParametersAction values) {
        return names.getOrDefault(values, Set.of());
    }

    @Override
    public void onEnterWaiting(Queue.WaitingItem item) {
        if (item.task instanceof Job<?, ?> job) {
            note(job, item.getAction(ParametersAction.class));
        }
    }

    private void note(Job<?, ?> job, @CheckForNull ParametersAction values) {
        ParametersDefinitionProperty definitions = job.getProperty(ParametersDefinitionProperty.class);
        if (values != null && definitions != null) {
            names.computeIfAbsent(values, key -> values.getAllParameters().stream()
                    .filter(value -> value != null && isDefault(value, definitions))
                    .map(ParameterValue::getName)
                    .collect(Collectors.toSet()));
        }
    }

    /** An empty default is stored as null, a browser sends line ends in its own way, and a parameter may trim. */
    private static String comparable(Object value) {
        return Objects.toString(value, "").replace("\r", "").strip();
    }

    /** For a build that waited in the queue through a restart. */
    @Extension
    public static final class AtStart extends RunListener<Run<?, ?>> {
        @Override
        public void onInitialize(Run<?, ?> run) {
            get().note(run.getParent(), run.getAction(ParametersAction.class));
        }
    }
}
