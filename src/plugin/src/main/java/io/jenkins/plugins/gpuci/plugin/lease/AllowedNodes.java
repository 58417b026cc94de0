package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Queue;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.NodeReport;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The nodes that Jenkins would give a queue item to.
 *
 * @param label the item's, or null if it may run anywhere. It is kept as text because {@code Jenkins.trimLabels} drops
 *     a {@link Label} that no node has, and never again refreshes the nodes that the dropped object has cached.
 * @param agent the one that a cluster has started for the item, or null. Such an agent takes nothing else.
 */
@Restricted(NoExternalUse.class)
public record AllowedNodes(@CheckForNull String label, @CheckForNull String agent) implements LeaseRequest.NodeFilter {
    public AllowedNodes(@CheckForNull String label) {
        this(label, null);
    }

    public static AllowedNodes of(Queue.Item item) {
        Label label = item.getAssignedLabel();
        return new AllowedNodes(label == null ? null : label.getExpression());
    }

    Optional<Label> current() {
        return Optional.ofNullable(Jenkins.get().getLabel(label));
    }

    @Override
    public boolean allows(String name) {
        Node node = Fleet.node(name);
        return node != null
                && isForIt(name)
                && current().map(allowed -> allowed.contains(node)).orElse(node.getMode() == Node.Mode.NORMAL);
    }

    @Override
    public boolean allowsOnceMended(String name) {
        Node node = Fleet.node(name);
        Optional<NodeReport> report = Fleet.get().report(name);
        if (label == null || node == null || report.isEmpty() || !isForIt(name)) {
            return allows(name);
        }
        Set<String> labels = new HashSet<>(report.get().labelsOnceMended());
        node.getAssignedLabels().forEach(atom -> labels.add(atom.getName()));
        return current().filter(allowed -> allowed.matches(labels::contains)).isPresent();
    }

    @Override
    public Optional<String> soleNode() {
        return Optional.ofNullable(agent);
    }

    @Override
    public boolean mayGrow(Need need) {
        return AgentSource.all().anyMatch(source -> source.couldStart(label, need))
                || current()
                        .filter(allowed -> !allowed.getClouds().isEmpty()
                                || allowed.getNodes().stream().anyMatch(node -> node.getChannel() == null))
                        .isPresent();
    }

    private boolean isForIt(String name) {
        return agent == null ? Leases.view().allocationOn(name).isEmpty() : agent.equals(name);
    }
}
