package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.FreeStyleProject;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import hudson.tasks.BuildWrapper;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Request;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.actions.WorkspaceAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;

/** Follows items through the queue: learns what each needs, takes its cards as it gets an executor, and forgets it. */
@Extension
public final class QueuedRequests extends QueueListener {
    private static final Logger LOGGER = Logger.getLogger(QueuedRequests.class.getName());

    private final long startedAt = System.currentTimeMillis();
    private final Map<Long, Request> requests = new ConcurrentHashMap<>();
    private final Map<Long, Future<?>> timeouts = new ConcurrentHashMap<>();

    /** Items from before a restart, and whether their lookup has begun. It loads a build, which the queue cannot wait for. */
    private final Map<Long, AtomicBoolean> unresolved = new ConcurrentHashMap<>();

    static QueuedRequests get() {
        return ExtensionList.lookupSingleton(QueuedRequests.class);
    }

    @CheckForNull
    Request of(Queue.Item item) {
        return requests.get(item.getId());
    }

    /** Whether it is known yet if the item needs cards. If not, finding out begins. */
    boolean isResolved(Queue.Item item) {
        AtomicBoolean begun = unresolved.get(item.getId());
        if (begun != null && !begun.getAndSet(true)) {
            Computer.threadPoolForRemoting.execute(() -> {
                resolve(item, (PlaceholderTask) item.task);
                if (unresolved.remove(item.getId()) == null) {
                    left(item.getId(), true);
                }
                Jenkins.get().getQueue().scheduleMaintenance();
            });
        }
        return begun == null;
    }

    /**
     * A freestyle build joins the line only once Jenkins asks about it. Until then it may be in its quiet period or
     * behind its own previous build, and must keep no cards from others.
     */
    void admitFreestyle(Queue.Item item) throws GpuCiException {
        if (item.task instanceof FreeStyleProject job && !requests.containsKey(item.getId())) {
            for (BuildWrapper wrapper : job.getBuildWrappersList()) {
                if (wrapper instanceof LeasesCards leasing) {
                    admit(
                            item,
                            new Request(
                                    LeaseIds.ofQueueItem(item.getId()),
                                    job.getFullName(),
                                    leasing.need(),
                                    AllowedNodes.of(item),
                                    item.getInQueueSince(),
                                    List.of()));
                }
            }
        }
    }

    @Override
    public void onEnterWaiting(Queue.WaitingItem item) {
        if (!deferIfReloaded(item) && isGpuNodeYetToStart(item)) {
            resolve(item, (PlaceholderTask) item.task);
        }
    }

    @Override
    public void onEnterBlocked(Queue.BlockedItem item) {
        deferIfReloaded(item);
    }

    @Override
    public void onEnterBuildable(Queue.BuildableItem item) {
        deferIfReloaded(item);
        Request request = of(item);
        if (request != null) {
            // If it had cards, its executor disappeared before starting it.
            Leases.get().scheduler().enqueue(request);
        }
    }

    /** By {@code onLeft}, the next item of the same pass would already have been considered for these cards. */
    @Override
    public void onLeaveBuildable(Queue.BuildableItem item) {
        Request request = of(item);
        if (request != null) {
            Leases.get().scheduler().take(request.id(), node -> runs(node, queueId -> queueId == item.getId()));
        }
    }

    @Override
    public void onLeft(Queue.LeftItem item) {
        left(item.getId(), item.isCancelled());
    }

    /** Whether one of a node's executors has been given such a queue item. */
    static boolean runs(String node, Predicate<Long> queueId) {
        Computer computer = Leases.computer(node);
        return computer != null
                && computer.getExecutors().stream()
                        .map(Executor::getCurrentWorkUnit)
                        .anyMatch(work -> work != null && queueId.test(work.context.item.getId()));
    }

    private void left(long queueId, boolean cancelled) {
        unresolved.remove(queueId);
        Optional.ofNullable(timeouts.remove(queueId)).ifPresent(timeout -> timeout.cancel(false));
        Request request = requests.remove(queueId);
        if (request != null && cancelled) {
            Leases.get().end(request.id());
        }
    }

    private boolean deferIfReloaded(Queue.Item item) {
        boolean reloaded = item.getInQueueSince() < startedAt && isGpuNodeYetToStart(item) && of(item) == null;
        if (reloaded) {
            unresolved.putIfAbsent(item.getId(), new AtomicBoolean());
        }
        return reloaded;
    }

    private static boolean isGpuNodeYetToStart(Queue.Item item) {
        return ClaimingContext.of(item.task).isPresent() && !((PlaceholderTask) item.task).isContinued();
    }

    private void resolve(Queue.Item item, PlaceholderTask task) {
        try {
            FlowNode block = task.getNode();
            Claim claim = block == null ? null : block.getPersistentAction(Claim.class);
            if (claim != null && !isStale(item, block)) {
                admit(item, claim.request(AllowedNodes.of(item)));
                claim.whenOverdue(() -> Jenkins.get().getQueue().cancel(task))
                        .ifPresent(timeout -> timeouts.put(item.getId(), timeout));
            }
        } catch (IOException | InterruptedException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not tell whether " + task + " needs cards");
        }
    }

    /** After a crash, the saved queue can list a block that had since started, and has its lease. */
    private boolean isStale(Queue.Item item, FlowNode block) {
        return item.getInQueueSince() < startedAt && block.getPersistentAction(WorkspaceAction.class) != null;
    }

    private void admit(Queue.Item item, Request request) {
        requests.put(item.getId(), request);
        Leases.get().scheduler().enqueue(request);
    }
}
