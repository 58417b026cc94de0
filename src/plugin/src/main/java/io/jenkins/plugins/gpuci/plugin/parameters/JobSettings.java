package io.jenkins.plugins.gpuci.plugin.parameters;

import hudson.BulkChange;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.JobProperty;
import hudson.model.ParameterDefinition;
import hudson.model.ParametersDefinitionProperty;
import hudson.triggers.Trigger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.properties.PipelineTriggersJobProperty;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A job's properties as settings that can each have their own author: a parameter, a trigger, or any other property. */
@Restricted(NoExternalUse.class)
public final class JobSettings {
    private JobSettings() {}

    /** Jenkins keeps each list of parameters that {@code properties} was given, but offers only the first. */
    public static void joinLists(WorkflowJob job) throws IOException {
        synchronized (job) {
            List<?> lists = Util.filter(job.getAllProperties(), ParametersDefinitionProperty.class);
            if (lists.size() > 1) {
                store(job, in(job.getAllProperties()));
            }
        }
    }

    static List<Describable<?>> in(List<?> properties) {
        List<Describable<?>> settings = new ArrayList<>();
        for (Object property : properties) {
            if (property instanceof ParametersDefinitionProperty list) {
                settings.addAll(list.getParameterDefinitions());
            } else if (property instanceof PipelineTriggersJobProperty list) {
                settings.addAll(list.getTriggers());
            } else {
                settings.add((JobProperty<?>) property);
            }
        }
        return settings;
    }

    /** A job has a use for one setting of each name. */
    static String nameOf(Describable<?> setting) {
        return setting instanceof ParameterDefinition parameter
                ? parameter.getName()
                : setting.getClass().getName();
    }

    static void store(WorkflowJob job, List<Describable<?>> settings) throws IOException {
        List<ParameterDefinition> parameters = new ArrayList<>();
        var triggers = new PipelineTriggersJobProperty(null);
        Set<String> names = new HashSet<>();
        try (BulkChange change = new BulkChange(job)) {
            for (JobProperty<?> property : job.getAllProperties()) {
                if (!settings.contains(property)) {
                    job.removeProperty(property);
                }
            }
            for (Describable<?> setting : settings) {
                if (setting instanceof ParameterDefinition parameter && names.add(parameter.getName())) {
                    parameters.add(parameter);
                } else if (setting instanceof Trigger<?> trigger) {
                    triggers.addTrigger(trigger);
                } else if (setting instanceof JobProperty<?> property
                        && !job.getAllProperties().contains(property)) {
                    job.addProperty(property);
                }
            }
            job.addProperty(new ParametersDefinitionProperty(parameters));
            if (!triggers.getTriggers().isEmpty()) {
                job.addProperty(triggers);
            }
            change.commit();
        }
    }
}
