package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Follows items through the queue, and takes their cards as they get an executor. It comes last, since it cancels some. */
@Extension(ordinal = -1000)
@Restricted(NoExternalUse.class)
public final class QueuedRequests extends QueueListener {
    private volatile long startedAt;

    /** Not as it is constructed, which may be only after the first new item has been made. */
    @Initializer(after = InitMilestone.EXTENSIONS_AUGMENTED, before = InitMilestone.JOB_LOADED)
    public static void noteStart() {
        ExtensionList.lookupSingleton(QueuedRequests.class).startedAt = System.currentTimeMillis();
    }

    /** Empty for an item that waits for no cards. Finding that out reads nothing but the item. */
    static Optional<String> leaseIdOf(Queue.Item item) {
        return item.task instanceof PlaceholderTask
                ? claimant(item).map(context -> context.claim().id())
                : FreestyleRequests.get().leaseIdOf(item);
    }

    /** Whether one of a node's executors has been given such a queue item. */
    static boolean runs(String node, LongPredicate queueId) {
        Computer computer = JenkinsNodeAccess.computer(node);
        return computer != null
                && computer.getExecutors().stream()
                        .map(Executor::getCurrentWorkUnit)
                        .anyMatch(work -> work != null && queueId.test(work.context.item.getId()));
    }

    @Override
    public void onEnterWaiting(Queue.WaitingItem item) {
        entered(item);
    }

    @Override
    public void onEnterBlocked(Queue.BlockedItem item) {
        entered(item);
    }

    @Override
    public void onEnterBuildable(Queue.BuildableItem item) {
        // If it has cards, its executor disappeared before starting it, and it must ask again.
        if (FreestyleRequests.get().leaseIdOf(item).flatMap(Leases.get()::lease).isPresent()) {
            FreestyleRequests.get().forget(item.getId());
        }
        entered(item);
    }

    /** By {@code onLeft}, the next item of the same pass would already have been considered for these cards. */
    @Override
    public void onLeaveBuildable(Queue.BuildableItem item) {
        leaseIdOf(item).ifPresent(id -> Leases.get().take(id, node -> runs(node, queueId -> queueId == item.getId())));
    }

    @Override
    public void onLeft(Queue.LeftItem item) {
        if (item.isCancelled()) {
            FreestyleRequests.get().forget(item.getId());
        }
    }

    private void entered(Queue.Item item) {
        claimant(item).ifPresent(context -> {
            if (item.getInQueueSince() < startedAt) {
                discard(item, context);
            } else if (Leases.get().waiting(context.claim().id()).isEmpty()) {
                context.joinLine(item);
            }
        });
    }

    /**
     * After a crash the saved queue may list a block that has since started or ended, and only its build knows. So no
     * saved item is trusted: {@code node} queues itself again as it resumes, unless it finds its item, even as a left one.
     * See {@code ExecutorStepExecution.onResume}.
     */
    private static void discard(Queue.Item item, ClaimingContext context) {
        context.detachFromBuild();
        Queue.getInstance().cancel(item);
        Queue.getInstance().clearLeftItems();
    }

    /** A continued task is that of a block that had its cards before a restart. */
    private static Optional<ClaimingContext> claimant(Queue.Item item) {
        return item.task instanceof PlaceholderTask task && !task.isContinued()
                ? ClaimingContext.of(task)
                : Optional.empty();
    }
}
