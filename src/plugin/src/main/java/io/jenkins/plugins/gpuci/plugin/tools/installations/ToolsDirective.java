package io.jenkins.plugins.gpuci.plugin.tools.installations;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.TaskListener;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds where Declarative's {@code tools} asks for a tool's variables, by the step's log, as {@link AskingBuild} does. */
@Extension
@Restricted(NoExternalUse.class)
public final class ToolsDirective implements StepListener {
    /** A context holds its log, so it must be held weakly too. */
    private final Map<TaskListener, WeakReference<StepContext>> byLog =
            Collections.synchronizedMap(new WeakHashMap<>());

    static Optional<StepContext> behind(TaskListener log) {
        return Optional.ofNullable(ExtensionList.lookupSingleton(ToolsDirective.class)
                        .byLog
                        .get(log))
                .map(WeakReference::get);
    }

    @Override
    public void notifyOfNewStep(@NonNull Step step, @NonNull StepContext context) {
        if (step.getDescriptor().getFunctionName().equals("envVarsForTool")) {
            try {
                byLog.put(context.get(TaskListener.class), new WeakReference<>(context));
            } catch (IOException | InterruptedException noLog) {
                context.onFailure(noLog);
            }
        }
    }
}
