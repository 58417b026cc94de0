package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.model.Action;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.plugin.fleet.DelayedSave;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Follows items through the queue, and takes their cards as they get an executor. It comes last, since it cancels some. */
@Extension(ordinal = -1000)
@Restricted(NoExternalUse.class)
public final class QueuedRequests extends QueueListener {
    private final Map<String, Queue.Item> byRequest = new ConcurrentHashMap<>();

    /**
     * Jenkins saves the queue a minute late, so after a crash it gives out its latest ids again. A waiting {@code node} step
     * that finds another's item under its own id takes itself to be queued, and waits for nothing.
     */
    private final DelayedSave savingIds = new DelayedSave(Duration.ofSeconds(1), QueuedRequests::saveQueue);

    static QueuedRequests get() {
        return ExtensionList.lookupSingleton(QueuedRequests.class);
    }

    /** Empty for an item that waits for no cards. Finding that out reads nothing but the item. */
    static Optional<String> leaseIdOf(Queue.Item item) {
        return item.task instanceof PlaceholderTask
                ? claimant(item)
                        .map(ClaimingContext::claim)
                        .filter(claim -> !claim.isCell())
                        .map(Claim::id)
                : FreestyleRequests.get().leaseIdOf(item);
    }

    static Optional<Claim> cellOf(Queue.Item item) {
        return claimant(item).map(ClaimingContext::claim).filter(Claim::isCell);
    }

    /** Whether one of a node's executors has been given such a queue item. */
    static boolean runs(String node, LongPredicate queueId) {
        Computer computer = JenkinsNodeAccess.computer(node);
        return computer != null && runs(computer, queueId);
    }

    boolean isEmpty() {
        return byRequest.isEmpty();
    }

    Optional<Queue.Item> itemOf(LeaseRequest request) {
        return Optional.ofNullable(byRequest.get(request.id()));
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
        if (FreestyleRequests.get()
                .leaseIdOf(item)
                .flatMap(Leases.view()::lease)
                .isPresent()) {
            FreestyleRequests.get().forget(item.getId());
        }
        entered(item);
    }

    /** By {@code onLeft}, the next item of the same pass would already have been considered for these cards. */
    @Override
    public void onLeaveBuildable(Queue.BuildableItem item) {
        leaseIdOf(item).ifPresent(id -> Leases.get().take(id, node -> runs(node, queueId -> queueId == item.getId())));
        cellOf(item)
                .filter(cell -> Stream.of(Jenkins.get().getComputers())
                        .anyMatch(computer -> runs(computer, queueId -> queueId == item.getId())))
                .ifPresent(cell -> Leases.get().admit(cell.id()));
    }

    @Override
    public void onLeft(Queue.LeftItem item) {
        byRequest.forEach((id, queued) -> {
            if (queued.getId() == item.getId()) {
                if (item.isCancelled()) {
                    WaitReasons.keepLast(id);
                }
                byRequest.remove(id);
            }
        });
        if (item.isCancelled()) {
            FreestyleRequests.get().forget(item.getId());
        }
    }

    private void entered(Queue.Item item) {
        FreestyleRequests.get().leaseIdOf(item).ifPresent(id -> byRequest.put(id, item));
        claimant(item).ifPresent(context -> {
            if (!context.wasQueuedIn(LeaseIds.ofThisStart())) {
                discard(item, context);
                return;
            }
            byRequest.put(context.claim().id(), item);
            if (Leases.view().request(context.claim().id()).isEmpty()) {
                context.joinLine(item);
                savingIds.soon();
            }
        });
    }

    /** Never over a queue that is yet to be loaded, or that has been saved for a shutdown. */
    private static void saveQueue() {
        Optional.ofNullable(Jenkins.getInstanceOrNull())
                .filter(jenkins -> jenkins.getInitLevel() == InitMilestone.COMPLETED && !jenkins.isTerminating())
                .ifPresent(jenkins -> jenkins.getQueue().save());
    }

    private static boolean runs(Computer computer, LongPredicate queueId) {
        return computer.getExecutors().stream()
                .map(Executor::getCurrentWorkUnit)
                .anyMatch(work -> work != null && queueId.test(work.context.item.getId()));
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

    /** A continued task is that of a block that had its executor before a restart. */
    private static Optional<ClaimingContext> claimant(Queue.Item item) {
        return item.task instanceof PlaceholderTask task && !task.isContinued()
                ? ClaimingContext.of(task)
                : Optional.empty();
    }

    /** Asked about every task that a build queues, and about none that is read from the saved queue. */
    @Extension
    public static final class NewTasks extends Queue.QueueDecisionHandler {
        @Override
        public boolean shouldSchedule(Queue.Task task, List<Action> actions) {
            ClaimingContext.of(task)
                    .ifPresent(context -> context.queuing((PlaceholderTask) task, LeaseIds.ofThisStart()));
            return true;
        }
    }
}
