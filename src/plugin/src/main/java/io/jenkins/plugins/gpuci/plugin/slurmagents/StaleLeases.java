package io.jenkins.plugins.gpuci.plugin.slurmagents;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.SlurmGrant;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.NodeReport;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.List;

/** Finds the leases of jobs that are over from the cards alone, which holds after a SIGKILL and after a restart. */
final class StaleLeases {
    private StaleLeases() {}

    static void end() {
        for (Lease lease : Leases.view().leases()) {
            Card held = lease.cards().get(0);
            if (lease.hasBegun()
                    && jobOf(held) != null
                    && Leases.view().allocationOn(lease.node()).isEmpty()) {
                String ending = "Slurm job " + jobOf(held).split("/")[0] + " no longer has its cards";
                if (LostAgent.isOffline(lease.node()) && isAnotherJobs(held)) {
                    new LostAgent(lease.node(), ending).endAll();
                } else if (isBackWithOtherCards(lease, held)) {
                    new LostAgent(lease.node(), ending).end(lease);
                }
            }
        }
    }

    private static boolean isAnotherJobs(Card held) {
        return Fleet.get().nodesReporting(held.id()).stream()
                .flatMap(node -> cardsInAJob(node.getNodeName()).stream())
                .anyMatch(card -> held.id().equals(card.id()) && !jobOf(held).equals(jobOf(card)));
    }

    private static boolean isBackWithOtherCards(Lease lease, Card held) {
        List<Card> now = cardsInAJob(lease.node());
        return now.stream().anyMatch(Card::usable)
                && !lease.cards().stream().allMatch(each -> now.stream()
                        .anyMatch(card ->
                                each.id().equals(card.id()) && jobOf(held).equals(jobOf(card))));
    }

    private static List<Card> cardsInAJob(String node) {
        return Fleet.get().report(node).filter(NodeReport::connected).stream()
                .flatMap(report -> report.probed().cards().stream())
                .filter(card -> jobOf(card) != null)
                .toList();
    }

    private static String jobOf(Card card) {
        SlurmGrant grant = card.access().slurm();
        return grant == null ? null : grant.jobAndNode();
    }
}
