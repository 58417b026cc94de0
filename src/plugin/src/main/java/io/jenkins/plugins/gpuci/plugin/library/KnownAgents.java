package io.jenkins.plugins.gpuci.plugin.library;

import hudson.model.Label;
import hudson.model.Node;
import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.cell.placement.Agent;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import io.jenkins.plugins.gpuci.plugin.clusters.Allocations;
import io.jenkins.plugins.gpuci.plugin.fleet.CloudAgents;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** Jenkins's nodes, clouds and clusters, as placement sees them. */
final class KnownAgents {
    private KnownAgents() {}

    static List<Agent> all() {
        Stream<Agent> permanent = Fleet.nodes().stream()
                .filter(node -> node.getNumExecutors() > 0
                        && Leases.view().allocationOn(node.getNodeName()).isEmpty())
                .map(KnownAgents::of);
        return Stream.concat(permanent, Allocations.get().examples().stream()).toList();
    }

    static Agent of(Node node) {
        String name = node.getSelfLabel().getName();
        Set<String> labels =
                node.getAssignedLabels().stream().map(LabelAtom::getName).collect(Collectors.toSet());
        Optional<Machine> machine = cards(node).map(cards -> new Machine(name, cards, labels, 1));
        return new Agent(name, labels, node.getMode() == Node.Mode.EXCLUSIVE, machine);
    }

    /** Whether it was not started for one build, and so is worth waiting for. */
    static boolean lasts(Node node) {
        return CloudAgents.startedFor(node).isEmpty()
                && Leases.view().allocationOn(node.getNodeName()).isEmpty();
    }

    static boolean cloudOffers(String expression) {
        Label label = Jenkins.get().getLabel(expression);
        return label == null
                ? !Jenkins.get().clouds.isEmpty()
                : !label.getClouds().isEmpty();
    }

    /** A node that is online with no report has its GPUs switched off, or could not be probed. */
    private static Optional<List<Card>> cards(Node node) {
        return Fleet.get()
                .report(node.getNodeName())
                .map(report -> report.inService().cards())
                .or(() -> Optional.ofNullable(node.getChannel()).map(online -> List.of()));
    }
}
