package io.jenkins.plugins.gpuci.plugin.clusters;

import hudson.Extension;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.gpuci.engine.lease.Allocation;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.ClaimingContext;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.Optional;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps an allocation's agent for its own request, and a cell that a cluster could serve off the fleet's busy cards. */
@Extension
@Restricted(NoExternalUse.class)
public final class AllocationDispatcher extends QueueTaskDispatcher {
    @Override
    public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
        String name = node.getNodeName();
        Optional<Allocation> allocation = Leases.view().allocationOn(name);
        Optional<Claim> claim = ClaimingContext.of(item.task).map(ClaimingContext::claim);
        Optional<LeaseRequest> request = claim.map(Claim::id).flatMap(Leases.view()::request);
        if (allocation.isPresent()) {
            boolean isItsOwn = claim.map(Claim::id).equals(allocation.map(Allocation::request));
            return isItsOwn
                            && request.stream()
                                    .allMatch(inLine -> inLine.placement().allows(name))
                    ? null
                    : new Because(name + " was started for another build");
        }
        return request.filter(inLine -> inLine.cell() && isBetterOffInACluster(inLine, node))
                .map(cell -> new Because("The cards of " + node.getDisplayName() + " are spoken for"))
                .orElse(null);
    }

    private static boolean isBetterOffInACluster(LeaseRequest cell, Node node) {
        return cell.placement().soleNode().isPresent()
                || cell.need().count() > 0
                        && Allocations.get().hasProspect(cell.id())
                        && !Leases.view().hasSpareCards(node.getNodeName(), cell.need(), cardsClaimedOn(node));
    }

    private static int cardsClaimedOn(Node node) {
        return Stream.ofNullable(node.toComputer())
                .flatMap(computer -> computer.getExecutors().stream())
                .flatMap(executor -> Stream.ofNullable(executor.getCurrentWorkUnit()))
                .flatMap(work -> ClaimingContext.of(work.context.task).stream())
                .mapToInt(context -> context.claim().count())
                .sum();
    }

    private static final class Because extends CauseOfBlockage {
        private final String words;

        Because(String words) {
            this.words = words;
        }

        @Override
        public String getShortDescription() {
            return words;
        }
    }
}
