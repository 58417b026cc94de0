package io.jenkins.plugins.gpuci.plugin.parameters;

import static io.jenkins.plugins.gpuci.plugin.parameters.JobSettings.nameOf;

import hudson.Util;
import hudson.model.BooleanParameterDefinition;
import hudson.model.Describable;
import hudson.model.InvisibleAction;
import hudson.model.Items;
import hudson.model.ParameterDefinition;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.TaskListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.multibranch.JobPropertyTrackerAction;

/**
 * Saved with a job: a copy of what each call of {@code gpuPipeline} added to it. A setting is that call's to replace or
 * remove only while it equals its copy. Every other setting is the user's.
 */
final class AddedSettings extends InvisibleAction {
    private static final Pattern OFFERED_WITHOUT_A_RECORD =
            Pattern.compile("(CUDA|ROCM)_(VERSIONS|COMPONENTS|ARCHITECTURES|AGENT)|CELLS|RUN_TESTS");

    private final Map<Integer, List<Describable<?>>> byCall = new TreeMap<>();

    /** Returns the job's parameters as this call left them, since another build may change them at once. */
    static ParametersDefinitionProperty merge(
            WorkflowJob job, int call, Map<String, Describable<?>> wanted, TaskListener listener) throws IOException {
        synchronized (job) {
            List<Describable<?>> before = JobSettings.in(job.getAllProperties());
            AddedSettings record = job.getAction(AddedSettings.class);
            boolean first = record == null;
            if (first) {
                record = new AddedSettings();
                record.byCall.put(call, takeOver(job, before, wanted));
                job.addAction(record);
            }
            List<Describable<?>> earlier = record.byCall.getOrDefault(call, List.of());

            List<Describable<?>> after = new ArrayList<>(before);
            int place = after.size();
            for (Describable<?> copy : earlier) {
                int found = indexOf(copy, after);
                if (found >= 0 && after.remove(found) instanceof ParameterDefinition) {
                    place = Math.min(place, found);
                }
            }
            List<Describable<?>> added = notAmong(after, wanted, listener);
            boolean allWereThere = before.size() - after.size() == earlier.size();
            after.addAll(Math.min(place, after.size()), added);

            if (first || !allWereThere || !forms(added).equals(forms(earlier))) {
                record.byCall.put(
                        call,
                        new ArrayList<>(added.stream().map(AddedSettings::copy).toList()));
                JobSettings.store(job, after);
            }
            return new ParametersDefinitionProperty(Util.filter(after, ParameterDefinition.class));
        }
    }

    private static List<Describable<?>> notAmong(
            List<Describable<?>> theirs, Map<String, Describable<?>> wanted, TaskListener listener) {
        Map<String, Describable<?>> free = new LinkedHashMap<>(wanted);
        for (Describable<?> own : theirs) {
            Describable<?> unused = free.remove(nameOf(own));
            if (unused != null && !form(unused).equals(form(own))) {
                String name = own instanceof ParameterDefinition
                        ? "parameter " + nameOf(own)
                        : "setting '" + own.getDescriptor().getDisplayName() + "'";
                listener.getLogger()
                        .println("The job has its own " + name + ", which holds in place of gpuPipeline's.");
            }
        }
        return new ArrayList<>(free.values());
    }

    /**
     * Earlier releases called the {@code properties} step, which does not always save its own record. Their
     * {@code RUN_TESTS} shows that they were the last to call it, since a later call would have removed that.
     */
    private static List<Describable<?>> takeOver(
            WorkflowJob job, List<Describable<?>> settings, Map<String, Describable<?>> wanted) {
        if (Util.filter(settings, BooleanParameterDefinition.class).stream()
                .noneMatch(flag -> Util.fixNull(flag.getDescription()).startsWith("Run the tests on a leased card."))) {
            return List.of();
        }
        // Or the user's first call of that step would remove the form's settings too.
        job.replaceAction(new JobPropertyTrackerAction(List.of()));
        Map<String, Describable<?>> ours = new LinkedHashMap<>();
        for (Describable<?> setting : settings) {
            String name = nameOf(setting);
            if (wanted.containsKey(name)
                    || OFFERED_WITHOUT_A_RECORD.matcher(name).matches()) {
                ours.put(name, setting);
            }
        }
        return new ArrayList<>(ours.values());
    }

    private static int indexOf(Describable<?> copy, List<Describable<?>> settings) {
        return IntStream.range(0, settings.size())
                .filter(at -> nameOf(settings.get(at)).equals(nameOf(copy))
                        && form(settings.get(at)).equals(form(copy)))
                .findFirst()
                .orElse(-1);
    }

    private static List<String> forms(List<Describable<?>> settings) {
        return settings.stream().map(AddedSettings::form).toList();
    }

    /** Few settings have an {@code equals}. Loading may fill in a field, so each is compared as it would be loaded. */
    private static String form(Describable<?> setting) {
        return Items.XSTREAM2.toXML(copy(setting));
    }

    private static Describable<?> copy(Describable<?> setting) {
        return (Describable<?>) Items.XSTREAM2.fromXML(Items.XSTREAM2.toXML(setting));
    }
}
