package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Label;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What Jenkins's queue knows of the builds that want cards, whoever may see them. Taking it needs no lock. */
@Restricted(NoExternalUse.class)
public final class QueueSnapshot {
    private final Map<String, Queue.Item> byLeaseId = new HashMap<>();
    private final List<Queue.Item> others = new ArrayList<>();

    public QueueSnapshot() {
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2)) {
            for (Queue.Item item : Queue.getInstance().getItems()) {
                QueuedRequests.leaseIdOf(item).ifPresentOrElse(id -> byLeaseId.put(id, item), () -> others.add(item));
            }
        }
    }

    /** Those that ask for no lease yet, but for an agent with cards, as a cell that compiles there first does. */
    public List<Queue.Item> waitingForAgents() {
        Map<Label, Boolean> known = new HashMap<>();
        return others.stream()
                .filter(item ->
                        QueuedRequests.cellOf(item).filter(Claim::isForCards).isPresent()
                                || Optional.ofNullable(item.getAssignedLabel())
                                        .filter(label -> known.computeIfAbsent(label, QueueSnapshot::namesCards))
                                        .isPresent())
                .sorted(Comparator.comparingLong(Queue.Item::getInQueueSince))
                .toList();
    }

    /**
     * What keeps a request in the queue, if that is Jenkins or another plugin.
     *
     * @param hasCards whether cards are ready for it. Without them, a buildable item is only making agents start.
     */
    public Optional<CauseOfBlockage> otherCauseOf(String leaseId, boolean hasCards) {
        return Optional.ofNullable(byLeaseId.get(leaseId))
                .filter(item -> hasCards || !item.isBuildable())
                .map(Queue.Item::getCauseOfBlockage)
                .filter(cause -> !(cause instanceof CardDispatcher.WaitingForCards));
    }

    public static boolean isHeldByARule(Queue.Item item) {
        return item.getCauseOfBlockage() instanceof TurnDispatcher.Limited;
    }

    private static boolean namesCards(Label label) {
        try {
            return LabelExpression.parse(label.getExpression()).named().anyMatch(CardLabels::isReserved);
        } catch (GpuCiException onlyANodesName) {
            return false;
        }
    }
}
