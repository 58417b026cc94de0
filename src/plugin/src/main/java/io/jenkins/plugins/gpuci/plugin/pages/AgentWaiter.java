package io.jenkins.plugins.gpuci.plugin.pages;

import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.engine.lease.WaitReason;
import io.jenkins.plugins.gpuci.plugin.lease.AllowedNodes;
import io.jenkins.plugins.gpuci.plugin.lease.WaitReasons;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.actions.LabelAction;
import org.jenkinsci.plugins.workflow.actions.ThreadNameAction;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A queue item that waits for an agent with cards, and will ask for them once it runs there. */
@Restricted(NoExternalUse.class)
public final class AgentWaiter extends WaiterView {
    private final Queue.Item item;

    AgentWaiter(Queue.Item item) {
        super(buildOf(item.task), AllowedNodes.of(item).label(), 0, null, item.getInQueueSince());
        this.item = item;
    }

    @Override
    WaitReason reason() {
        return WaitReasons.of(item);
    }

    private static BuildView buildOf(Queue.Task task) {
        if (task instanceof PlaceholderTask step && step.getOwnerExecutable() instanceof Run<?, ?> run) {
            BuildView owner = BuildView.of(run.getExternalizableId());
            return stageOf(step).map(owner::in).orElse(owner);
        }
        return task.getOwnerTask() instanceof Job<?, ?> job ? BuildView.of(job.getFullName()) : BuildView.HIDDEN;
    }

    /** The stage or branch around it, which is the cell. A build that is still resuming cannot say. */
    @SuppressWarnings("deprecation") // Only run() tells, without waiting, whether getNode() would wait.
    private static Optional<String> stageOf(PlaceholderTask step) {
        if (step.run() == null) {
            return Optional.empty();
        }
        try {
            return Stream.ofNullable(step.getNode())
                    .flatMap(node -> node.getEnclosingBlocks().stream())
                    .flatMap(block -> Stream.ofNullable(block.getPersistentAction(LabelAction.class)))
                    .map(name ->
                            name instanceof ThreadNameAction branch ? branch.getThreadName() : name.getDisplayName())
                    .findFirst();
        } catch (IOException buildHasGone) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }
}
