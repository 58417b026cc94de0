package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.model.BooleanParameterValue;
import hudson.model.Job;
import hudson.model.ParameterDefinition;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Run;
import hudson.model.StringParameterValue;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The parameters in which a build differs from one that a push would start. */
@Restricted(NoExternalUse.class)
public final class ChangedParameters {
    private ChangedParameters() {}

    /** Only texts and flags, and none that is secret. */
    public static List<ParameterValue> of(Run<?, ?> run) {
        return Stream.ofNullable(run.getAction(ParametersAction.class))
                .flatMap(given -> given.getParameters().stream())
                .filter(value -> value instanceof StringParameterValue || value instanceof BooleanParameterValue)
                .filter(value -> !value.isSensitive() && !isDefault(value, run.getParent()))
                .toList();
    }

    private static boolean isDefault(ParameterValue value, Job<?, ?> job) {
        return Optional.ofNullable(job.getProperty(ParametersDefinitionProperty.class))
                .map(declared -> declared.getParameterDefinition(value.getName()))
                .map(ParameterDefinition::getDefaultParameterValue)
                .filter(preset ->
                        Objects.toString(preset.getValue(), "").equals(Objects.toString(value.getValue(), "")))
                .isPresent();
    }
}
