package io.jenkins.plugins.gpuci.plugin.parameters;

import static io.jenkins.plugins.gpuci.plugin.parameters.JobSettings.nameOf;

import hudson.Util;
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
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.graphanalysis.NodeStepTypePredicate;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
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
            WorkflowRun run, int call, Map<String, Describable<?>> wanted, TaskListener listener) throws IOException {
        WorkflowJob job = run.getParent();
        synchronized (job) {
            List<Describable<?>> before = JobSettings.in(job.getAllProperties());
            AddedSettings record = job.getAction(AddedSettings.class);
            boolean first = record == null;
            if (first) {
                record = new AddedSettings();
                record.byCall.put(call, takeOver(run, before, wanted));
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

    /** Earlier releases called the {@code properties} step, whose own record names only the kinds that it set. */
    private static List<Describable<?>> takeOver(
            WorkflowRun run, List<Describable<?>> settings, Map<String, Describable<?>> wanted) {
        JobPropertyTrackerAction tracker = run.getParent().getAction(JobPropertyTrackerAction.class);
        Map<String, Describable<?>> ours = new LinkedHashMap<>();
        if (tracker != null && !calledProperties(run)) {
            for (Describable<?> setting : settings) {
                String name = nameOf(setting);
                String kind = JobSettings.propertyOf(setting).getName();
                if (tracker.getJobPropertyDescriptors().contains(kind)
                        && (wanted.containsKey(name)
                                || OFFERED_WITHOUT_A_RECORD.matcher(name).matches())) {
                    ours.put(name, setting);
                }
            }
        }
        if (!ours.isEmpty()) {
            // Or the user's first call of that step would remove every setting of those kinds.
            run.getParent().replaceAction(new JobPropertyTrackerAction(List.of()));
        }
        return new ArrayList<>(ours.values());
    }

    private static boolean calledProperties(WorkflowRun run) {
        return new DepthFirstScanner().findFirstMatch(run.getExecution(), new NodeStepTypePredicate("properties"))
                != null;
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
