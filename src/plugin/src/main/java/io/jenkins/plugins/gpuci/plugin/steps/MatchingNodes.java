package io.jenkins.plugins.gpuci.plugin.steps;

import hudson.model.Label;
import hudson.model.labels.LabelAtom;
import hudson.util.EditDistance;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.label.CardLabels;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.plugin.clusters.Allocations;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** Tells someone who fills in a form whether the fleet has what they ask for, counting nodes that are offline. */
final class MatchingNodes {
    private static final int MOST_TYPOS = 2;

    private MatchingNodes() {}

    static FormValidation describe(Need need) {
        List<Machine> matching = Fleet.nodes().stream()
                .flatMap(node -> Fleet.get().report(node.getNodeName()).map(report -> report.machineOn(node)).stream())
                .filter(machine -> machine.couldMeet(need))
                .toList();
        long serving = matching.stream()
                .filter(machine -> machine.couldMeet(need, Card::usable))
                .count();
        if (serving > 0) {
            return FormValidation.ok((serving == 1 ? "1 node" : serving + " nodes") + " can supply " + need + ".");
        }
        Label label = Jenkins.get().getLabel(need.nodeLabel());
        if (label != null && !label.getClouds().isEmpty()) {
            return FormValidation.ok("A cloud offers agents for " + need + ".");
        }
        if (Allocations.get().couldStart(need.nodeLabel(), need)) {
            return FormValidation.ok("A cluster can supply " + need + ".");
        }
        return FormValidation.warning(
                matching.isEmpty()
                        ? "No node can supply " + need + ", so a build would wait." + guess(need)
                        : "A build would wait: " + LeaseRequest.CARDS_WITHDRAWN + ".");
    }

    /** A card's label that no node has, such as {@code sm_90} beside {@code sm_80}, is no slip of the hand. */
    private static String guess(Need need) {
        Set<String> known = Fleet.nodes().stream()
                .flatMap(node -> node.getAssignedLabels().stream())
                .map(LabelAtom::getName)
                .collect(Collectors.toCollection(TreeSet::new));
        return need.label()
                .named()
                .filter(typed -> !known.contains(typed) && !CardLabels.isReserved(typed))
                .flatMap(typed -> Stream.ofNullable(EditDistance.findNearest(typed, known))
                        .filter(nearest -> EditDistance.editDistance(typed, nearest) <= MOST_TYPOS)
                        .map(nearest -> " Did you mean '" + nearest + "' for '" + typed + "'?"))
                .findFirst()
                .orElse("");
    }
}
