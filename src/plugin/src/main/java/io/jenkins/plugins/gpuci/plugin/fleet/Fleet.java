package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.BulkChange;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.LabelFinder;
import hudson.model.Node;
import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.gpuci.engine.gpu.Detection;
import io.jenkins.plugins.gpuci.engine.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;

/** The latest report on every node. Reading it takes no lock and does no I/O. */
@Extension
public final class Fleet {
    private final Map<String, NodeReport> reports = new ConcurrentHashMap<>();

    public static Fleet get() {
        return ExtensionList.lookupSingleton(Fleet.class);
    }

    public Optional<NodeReport> report(String node) {
        return Optional.ofNullable(reports.get(node));
    }

    /** The built-in node's name is empty. */
    @CheckForNull
    public static Node node(String name) {
        return name.isEmpty() ? Jenkins.get() : Jenkins.get().getNode(name);
    }

    /** Records what a probe of a connected node found. */
    public void probed(String node, Inventory found) {
        update(node, before -> {
            Detection earlier =
                    before == null ? Detection.NOTHING : before.probed().detection();
            return NodeReport.of(found.with(found.detection().remembering(earlier)), Instant.now(), true);
        });
    }

    void probeFailed(String node, String problem) {
        Detection failure = Detection.failed(problem);
        update(
                node,
                before -> before == null
                        ? null
                        : NodeReport.of(
                                before.probed()
                                        .with(failure.remembering(
                                                before.probed().detection())),
                                Instant.now(),
                                before.connected()));
    }

    /** Its labels stay, so that an agent that is launched on demand is asked for again. */
    void disconnected(String node) {
        update(node, before -> before == null ? null : NodeReport.of(before.probed(), before.time(), false));
    }

    void forget(String node) {
        update(node, before -> null);
    }

    /** Applies changed settings or labels to what is known. */
    void reconsider(String node) {
        update(
                node,
                before -> before == null ? null : NodeReport.of(before.probed(), before.time(), before.connected()));
    }

    void reconsiderAll() {
        reports.keySet().forEach(this::reconsider);
    }

    private void update(String name, UnaryOperator<NodeReport> change) {
        // Outside the lock, since it calls into every cloud.
        if (store(name, change)) {
            resetLabelCaches();
        }
        Jenkins.get().getQueue().scheduleMaintenance();
    }

    /** @return whether the node's labels changed */
    private synchronized boolean store(String name, UnaryOperator<NodeReport> change) {
        Node node = node(name);
        NodeReport before = reports.get(name);
        NodeReport after = node == null || GpuNodeProperty.of(node).isDisabled() ? null : change.apply(before);
        reports.compute(name, (key, old) -> after);
        for (FleetListener listener : ExtensionList.lookup(FleetListener.class)) {
            if (after != null && after.connected()) {
                listener.onAvailable(machine(node, after));
            } else {
                listener.onUnavailable(name);
            }
        }
        return !labels(before).equals(labels(after));
    }

    private static Machine machine(Node node, NodeReport report) {
        return new Machine(
                node.getNodeName(),
                report.inService().cards(),
                node.getAssignedLabels().stream().map(LabelAtom::getName).collect(Collectors.toSet()),
                GpuNodeProperty.of(node).getBuildsPerCard());
    }

    private static Set<LabelAtom> labels(@CheckForNull NodeReport report) {
        return report == null ? Set.of() : report.labels();
    }

    /**
     * Each label caches its nodes for five minutes. Core has no public way to clear those caches for a label that was
     * lost or is negated, but it clears them all on any change to the list of clouds, even an empty one.
     */
    private static void resetLabelCaches() {
        Jenkins jenkins = Jenkins.get();
        // Never committed, which spares the save of config.xml that such a change also causes.
        try (BulkChange ignored = new BulkChange(jenkins)) {
            jenkins.clouds.addAll(List.of());
        }
    }

    @Extension
    public static final class Labels extends LabelFinder {
        @NonNull
        @Override
        public Collection<LabelAtom> findLabels(@NonNull Node node) {
            return labels(get().reports.get(node.getNodeName()));
        }
    }
}
