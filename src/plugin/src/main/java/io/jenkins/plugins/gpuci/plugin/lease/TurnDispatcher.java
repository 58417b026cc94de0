package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.Extension;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.gpuci.engine.lease.ExecutorLine.IdleExecutors;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import io.jenkins.plugins.gpuci.engine.lease.SchedulerView;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.io.IOException;
import java.util.Collection;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Predicate;
import org.jenkinsci.plugins.durabletask.executors.ContinuedTask;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Keeps executors for the requests whose turn it is. It only vetoes, so Jenkins still chooses the node. It comes last, so
 * that another plugin's objection to a cell is the one that the queue shows.
 */
@Extension(ordinal = -1000)
@Restricted(NoExternalUse.class)
public final class TurnDispatcher extends QueueTaskDispatcher {

    /** Clouds start nothing for a blocked item. */
    @Override
    public CauseOfBlockage canRun(Queue.Item item) {
        return QueuedRequests.cellOf(item)
                .flatMap(cell -> whyBlocked(cell, item))
                .orElse(null);
    }

    @Override
    public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
        if (QueuedRequests.get().isEmpty()
                || QueuedRequests.leaseIdOf(item).isPresent()
                || item.task instanceof ContinuedTask task && task.isContinued()) {
            return null;
        }
        SchedulerView scheduler = Leases.view();
        IdleExecutors idle = idleExecutors(node);
        Predicate<LeaseRequest> wouldStart = request -> wouldStart(request, node);
        Optional<LeaseRequest> cell = QueuedRequests.cellOf(item).map(Claim::id).flatMap(scheduler::request);
        if (cell.filter(request -> scheduler.line().keepsFrom(request, idle, wouldStart))
                .isPresent()) {
            return new Veto(item);
        }
        boolean isCardCell = cell.filter(request -> request.need().count() > 0).isPresent();
        return !isCardCell && scheduler.keepsLastExecutor(item.getInQueueSince(), idle, wouldStart) && !isInALease(item)
                ? new Veto(item)
                : null;
    }

    /**
     * A cell that is not in line has been refused, and its item is about to be cancelled. One with no agent is blocked so
     * that the queue shows our reason. One whose agents are only busy is not, since it would lose its place among other
     * builds.
     */
    private static Optional<Veto> whyBlocked(Claim cell, Queue.Item item) {
        SchedulerView scheduler = Leases.view();
        LeaseRequest request = scheduler.request(cell.id()).orElse(null);
        if (request == null) {
            return Optional.of(new Veto(item));
        }
        Optional<Obstacle> limit = scheduler.line().limitOn(cell.id(), TurnDispatcher::hasProspect);
        Label label = item.getAssignedLabel();
        boolean hasNoAgent = label != null
                && label.getNodes().stream()
                        .noneMatch(node -> isOnline(node) && request.placement().allows(node.getNodeName()))
                && !CardDispatcher.mayStartAgents(label);
        return limit.isPresent() || hasNoAgent ? Optional.of(new Veto(item, limit)) : Optional.empty();
    }

    private static boolean hasProspect(LeaseRequest cell) {
        Label label = ((AllowedNodes) cell.placement()).current().orElse(null);
        Collection<Node> nodes = label == null ? Fleet.nodes() : label.getNodes();
        return nodes.stream().anyMatch(node -> isOnlineOrOnDemand(node) && wouldStart(cell, node))
                || label != null
                        && !label.getClouds().isEmpty()
                        && unblocked(cell).isPresent();
    }

    private static boolean wouldStart(LeaseRequest request, Node node) {
        return request.placement().allows(node.getNodeName())
                && unblocked(request)
                        .filter(item -> QueueObstacles.objection(node, item).isEmpty())
                        .isPresent();
    }

    /** A request's item as it would be offered to nodes, unless Jenkins or another plugin blocks it. */
    private static Optional<Queue.BuildableItem> unblocked(LeaseRequest request) {
        Queue.Item item = QueuedRequests.get().itemOf(request).orElse(null);
        if (item instanceof Queue.BlockedItem blocked) {
            return blocked.getCauseOfBlockage() instanceof Veto
                    ? Optional.of(new Queue.BuildableItem(blocked))
                    : Optional.empty();
        }
        return Optional.ofNullable(
                item instanceof Queue.WaitingItem waiting
                        ? new Queue.BuildableItem(waiting)
                        : (Queue.BuildableItem) item);
    }

    /** Such a {@code node} step must not wait for a request that may be waiting for the cards around it. */
    private static boolean isInALease(Queue.Item item) {
        StepContext context = ClaimingContext.contextOf(item.task).orElse(null);
        try {
            return context != null && context.isReady() && context.get(Claim.class) != null;
        } catch (IOException | InterruptedException buildIsGone) {
            return false;
        }
    }

    private static IdleExecutors idleExecutors(Node node) {
        LongSummaryStatistics since = Optional.ofNullable(node.toComputer()).stream()
                .flatMap(computer -> computer.getExecutors().stream())
                .filter(Executor::isParking)
                .mapToLong(Executor::getIdleStartMilliseconds)
                .summaryStatistics();
        return new IdleExecutors(
                node.getNodeName(), (int) since.getCount(), since.getMin(), System.currentTimeMillis());
    }

    private static boolean isOnline(Node node) {
        Computer computer = node.toComputer();
        return computer != null && computer.isOnline();
    }

    private static boolean isOnlineOrOnDemand(Node node) {
        Computer computer = node.toComputer();
        return computer != null
                && node.getTemporaryOfflineCause() == null
                && (computer.isOnline() || computer.getRetentionStrategy() instanceof RetentionStrategy.Demand);
    }
}
