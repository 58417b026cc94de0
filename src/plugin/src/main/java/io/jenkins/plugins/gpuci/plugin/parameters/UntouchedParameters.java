package io.jenkins.plugins.gpuci.plugin.parameters;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.BooleanParameterDefinition;
import hudson.model.ChoiceParameterDefinition;
import hudson.model.InvisibleAction;
import hudson.model.Job;
import hudson.model.ParameterDefinition;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.StringParameterDefinition;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import hudson.model.queue.QueueListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Remembers which of a build's parameters held the job's defaults when it was asked for. Later is too late to tell,
 * since this build or the one before it then stores other defaults. Only a build that asks saves the answer.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class UntouchedParameters extends QueueListener {
    private final Map<ParametersAction, Set<String>> names = Collections.synchronizedMap(new WeakHashMap<>());

    /** Gives each untouched parameter the default that is declared now. */
    public static void refresh(Run<?, ?> run, ParametersDefinitionProperty declared, TaskListener listener)
            throws IOException {
        ParametersAction given = run.getAction(ParametersAction.class);
        if (given == null) {
            return;
        }
        Set<String> untouched = of(run);
        List<ParameterValue> values = new ArrayList<>(given.getAllParameters());
        values.replaceAll(value -> {
            ParameterDefinition definition = declared.getParameterDefinition(value.getName());
            if (!untouched.contains(value.getName())
                    || storedDefault(definition).isEmpty()
                    || isDefault(value, declared)) {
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

    static Set<String> of(Run<?, ?> run) throws IOException {
        UntouchedNames saved = run.getAction(UntouchedNames.class);
        if (saved == null) {
            saved = new UntouchedNames(get().note(run.getParent(), run.getAction(ParametersAction.class)));
            run.addAction(saved);
            run.save();
        }
        return saved.names;
    }

    private static UntouchedParameters get() {
        return ExtensionList.lookupSingleton(UntouchedParameters.class);
    }

    /** Only for the kinds whose default is stored: others may compute theirs, and the queue is locked. */
    private static Optional<String> storedDefault(@CheckForNull ParameterDefinition definition) {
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

    private static boolean isDefault(ParameterValue value, ParametersDefinitionProperty definitions) {
        return storedDefault(definitions.getParameterDefinition(value.getName()))
                .filter(stored -> stored.equals(comparable(value.getValue())))
                .isPresent();
    }

    @Override
    public void onEnterWaiting(Queue.WaitingItem item) {
        if (item.task instanceof Job<?, ?> job) {
            note(job, item.getAction(ParametersAction.class));
        }
    }

    private Set<String> note(Job<?, ?> job, @CheckForNull ParametersAction values) {
        ParametersDefinitionProperty definitions = job.getProperty(ParametersDefinitionProperty.class);
        if (values == null || definitions == null) {
            return names.getOrDefault(values, Set.of());
        }
        return names.computeIfAbsent(values, key -> values.getAllParameters().stream()
                .filter(value -> value != null && isDefault(value, definitions))
                .map(ParameterValue::getName)
                .collect(Collectors.toSet()));
    }

    /** An empty default is stored as null, a browser sends line ends in its own way, and a parameter may trim. */
    private static String comparable(Object value) {
        return Objects.toString(value, "").replace("\r", "").strip();
    }

    /** Outlasts a restart, and the values that a refresh replaces. */
    private static final class UntouchedNames extends InvisibleAction {
        private final Set<String> names;

        UntouchedNames(Set<String> names) {
            this.names = new TreeSet<>(names);
        }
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
