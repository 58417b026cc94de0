package io.jenkins.plugins.gpuci.plugin.tools.installations;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Executor;
import hudson.model.Run;
import hudson.model.TaskListener;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Finds the build that asks for a tool. Jenkins gives an installer only a node and a log, but each Pipeline step has a
 * log of its own, and a freestyle build asks from its executor's thread.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class AskingBuild implements StepListener {
    private static final Logger LOGGER = Logger.getLogger(AskingBuild.class.getName());

    private final Map<TaskListener, Run<?, ?>> byLog = Collections.synchronizedMap(new WeakHashMap<>());

    @CheckForNull
    static Run<?, ?> behind(TaskListener log) {
        Executor executor = Executor.currentExecutor();
        return executor != null && executor.getCurrentExecutable() instanceof Run<?, ?> build
                ? build
                : ExtensionList.lookupSingleton(AskingBuild.class).byLog.get(log);
    }

    @Override
    public void notifyOfNewStep(@NonNull Step step, @NonNull StepContext context) {
        if (step.getDescriptor().getFunctionName().equals("tool")) {
            try {
                byLog.put(context.get(TaskListener.class), context.get(Run.class));
            } catch (IOException | InterruptedException e) {
                LOGGER.log(Level.WARNING, "A tool will not be held for its build", e);
            }
        }
    }
}
