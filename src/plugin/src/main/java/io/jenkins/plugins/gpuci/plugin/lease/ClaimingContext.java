package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Queue;
import java.lang.reflect.Field;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.springframework.util.ReflectionUtils;

/** The context of a {@code node} step that one of ours started. The queue saves it with the step's task. */
@Restricted(NoExternalUse.class)
public interface ClaimingContext {
    Claim claim();

    /** Told as the step is queued, which may be for the first time or as its build resumes. */
    void queuing(PlaceholderTask task, String start);

    /** Whether it was queued since the controller's start of that id. A saved queue's tasks were not. */
    boolean wasQueuedIn(String start);

    /** Puts the claim in line, on behalf of the step's item. */
    void joinLine(Queue.Item item);

    /** Keeps the build from hearing what becomes of this copy of its context. */
    void detachFromBuild();

    static Optional<ClaimingContext> of(Queue.Task task) {
        return contextOf(task).filter(ClaimingContext.class::isInstance).map(ClaimingContext.class::cast);
    }

    /**
     * A task's public methods load its build, which neither the queue nor a build that wants no card should wait for.
     * So this reads {@code ExecutorStepExecution.PlaceholderTask.context} of workflow-durable-task-step, which has no
     * getter, and whose name the format of {@code queue.xml} fixes.
     */
    static Optional<StepContext> contextOf(Queue.Task task) {
        Field field = task instanceof PlaceholderTask ? ReflectionUtils.findField(task.getClass(), "context") : null;
        if (field == null) {
            return Optional.empty();
        }
        ReflectionUtils.makeAccessible(field);
        return Optional.ofNullable((StepContext) ReflectionUtils.getField(field, task));
    }
}
