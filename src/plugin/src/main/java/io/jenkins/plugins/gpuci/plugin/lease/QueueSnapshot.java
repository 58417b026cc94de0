package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.model.Label;
import hudson.model.Queue;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What Jenkins's queue knows of the builds that want cards, whoever may see them. Taking it needs no lock. */
@Restricted(NoExternalUse.class)
public final class QueueSnapshot {
    private QueueSnapshot() {}

    /** Those that ask for no lease yet, but for an agent with cards, as a cell that compiles there first does. */
    public static List<Queue.Item> waitingForAgents() {
        Map<Label, Boolean> known = new HashMap<>();
        try (ACLContext ignored = ACL.as2(ACL.SYSTEM2)) {
            return Stream.of(Queue.getInstance().getItems())
                    .filter(item -> QueuedRequests.leaseIdOf(item).isEmpty())
                    .filter(item -> QueuedRequests.cellOf(item)
                                    .filter(Claim::isForCards)
                                    .isPresent()
                            || Optional.ofNullable(item.getAssignedLabel())
                                    .filter(label -> known.computeIfAbsent(label, QueueSnapshot::namesCards))
                                    .isPresent())
                    .sorted(Comparator.comparingLong(Queue.Item::getInQueueSince))
                    .toList();
        }
    }

    /** Whether the queue has tried to start a request, and only the want of a node or of cards kept it from that. */
    public static boolean hasPassedOver(LeaseRequest request) {
        return QueuedRequests.get()
                .itemOf(request)
                .filter(item -> item.isBuildable() || item.isBlocked() && item.getCauseOfBlockage() instanceof Veto)
                .isPresent();
    }

    private static boolean namesCards(Label label) {
        try {
            return LabelExpression.parse(label.getExpression()).named().anyMatch(CardLabels::isReserved);
        } catch (GpuCiException onlyANodesName) {
            return false;
        }
    }
}
