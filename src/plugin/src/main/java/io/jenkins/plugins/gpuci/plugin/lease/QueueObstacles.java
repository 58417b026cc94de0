package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.NodeAccess;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what keeps an item in the queue, other than cards. It never reads a {@link Veto}'s words, which come from here. */
final class QueueObstacles {
    private QueueObstacles() {}

    /** What keeps it from being offered to any node. */
    static Optional<Obstacle> blocking(Queue.Item item) {
        boolean isQuiet = item instanceof Queue.WaitingItem waiting
                && waiting.timestamp.getTimeInMillis() > System.currentTimeMillis();
        CauseOfBlockage cause = item.isBlocked() || isQuiet ? item.getCauseOfBlockage() : null;
        return cause instanceof Veto ours
                ? ours.limit
                : Optional.ofNullable(cause).map(QueueObstacles::inWords);
    }

    /** What keeps it from the node that has cards for it. */
    static Optional<Obstacle> toItsOffer(Queue.Item item, String id) {
        Node node = Leases.get().offerTo(id).map(Fleet::node).orElse(null);
        if (node == null || !(item instanceof Queue.BuildableItem buildable)) {
            return Optional.empty();
        }
        return Leases.get()
                .nodes()
                .whyClosed(node.getNodeName())
                .map(reason -> Obstacle.closed(Stream.of(reason)))
                .or(() -> objection(node, buildable).map(QueueObstacles::inWords));
    }

    static Obstacle toAnExecutor(Queue.Item item) {
        return blocking(item).orElseGet(() -> amongAgents(item));
    }

    /** What the queue itself would ask, without our own dispatchers. */
    static Optional<CauseOfBlockage> objection(Node node, Queue.BuildableItem item) {
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2)) {
            return Optional.ofNullable(node.canTake(item)).or(() -> QueueTaskDispatcher.all().stream()
                    .filter(other -> !(other instanceof TurnDispatcher || other instanceof CardDispatcher))
                    .map(other -> other.canTake(node, item))
                    .filter(Objects::nonNull)
                    .findFirst());
        }
    }

    private static Obstacle amongAgents(Queue.Item item) {
        NodeAccess nodes = Leases.get().nodes();
        LeaseRequest.NodeFilter allowed = QueuedRequests.cellOf(item)
                .map(Claim::id)
                .flatMap(Leases.view()::request)
                .map(LeaseRequest::placement)
                .orElseGet(() -> AllowedNodes.of(item));
        List<String> connected = Fleet.nodes().stream()
                .filter(node -> node.getNumExecutors() > 0 && node.getChannel() != null)
                .map(Node::getNodeName)
                .toList();
        List<String> matching = connected.stream().filter(allowed::allows).toList();
        if (matching.isEmpty()) {
            return connected.stream().anyMatch(allowed::allowsOnceMended) ? Obstacle.WITHDRAWN : Obstacle.NO_AGENT;
        }
        List<String> open = matching.stream()
                .filter(node -> nodes.whyClosed(node).isEmpty())
                .toList();
        if (open.isEmpty()) {
            return Obstacle.closed(matching.stream().flatMap(node -> nodes.whyClosed(node).stream()));
        }
        List<Node> idle = open.stream()
                .filter(node -> nodes.idleExecutors(node) > 0)
                .map(Fleet::node)
                .filter(Objects::nonNull)
                .toList();
        return idle.isEmpty() ? inTurn(item, open, Obstacle.AGENTS_BUSY) : despite(idle, item);
    }

    /** An idle executor that nobody else denies it is one that {@link TurnDispatcher} keeps. */
    private static Obstacle despite(List<Node> idle, Queue.Item item) {
        if (!(item instanceof Queue.BuildableItem buildable) || buildable.isPending()) {
            return Obstacle.STARTING;
        }
        List<CauseOfBlockage> objections = new ArrayList<>();
        List<Node> kept = new ArrayList<>();
        idle.forEach(node -> objection(node, buildable).ifPresentOrElse(objections::add, () -> kept.add(node)));
        return kept.isEmpty()
                ? inWords(objections.get(0))
                : inTurn(
                        item,
                        kept.stream().map(Node::getNodeName).toList(),
                        Obstacle.executorsKept(
                                kept.stream().map(node -> node.getSelfLabel().getName())));
    }

    private static Obstacle inTurn(Queue.Item item, List<String> nodes, Obstacle obstacle) {
        return QueuedRequests.cellOf(item)
                .map(cell -> Leases.view().inTurn(cell.id(), nodes, obstacle))
                .orElse(obstacle);
    }

    private static Obstacle inWords(CauseOfBlockage cause) {
        return Obstacle.objection(String.valueOf(cause.getShortDescription()));
    }
}
