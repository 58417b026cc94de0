package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.LabelFinder;
import hudson.model.Node;
import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.gpuci.engine.card.Detection;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.inventory.SavedInventory;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.util.Listeners;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The latest report on every node, and the labels that follow from it. Reading takes no lock and does no I/O. */
@Extension
@Restricted(NoExternalUse.class)
public final class Fleet extends LabelFinder {
    private final Map<String, NodeReport> reports = new ConcurrentHashMap<>();
    private final InventoryFiles files = new InventoryFiles();

    public static Fleet get() {
        return ExtensionList.lookupSingleton(Fleet.class);
    }

    /** The built-in node's name is empty. */
    @CheckForNull
    public static Node node(String name) {
        return name.isEmpty() ? Jenkins.get() : Jenkins.get().getNode(name);
    }

    /** The built-in node, and then the agents. */
    public static List<Node> nodes() {
        return Stream.concat(Stream.of(Jenkins.get()), Jenkins.get().getNodes().stream())
                .toList();
    }

    /** Also of a node that is offline, even since before Jenkins started. */
    public Optional<NodeReport> report(String node) {
        return Optional.ofNullable(reports.get(node));
    }

    /** Several agents on one host report the same card. */
    public List<Node> nodesReporting(String cardId) {
        return reports.entrySet().stream()
                .filter(entry -> entry.getValue().probed().cards().stream().anyMatch(card -> cardId.equals(card.id())))
                .map(entry -> node(entry.getKey()))
                .filter(Objects::nonNull)
                .toList();
    }

    @NonNull
    @Override
    public Collection<LabelAtom> findLabels(@NonNull Node node) {
        return labels(reports.get(node.getNodeName()));
    }

    /** After configuration as code has had its say on the nodes. */
    @Initializer(after = InitMilestone.SYSTEM_CONFIG_ADAPTED, before = InitMilestone.JOB_LOADED, fatal = false)
    public static void recall() {
        // Read now, so that damage to its file shows before the first card does.
        OutOfService.get();
        get().reconsiderAll();
    }

    /** Records what a probe of a connected node found. */
    void probed(String node, Inventory found) {
        update(node, before -> {
            // A card that is missing after a reconnection was most likely removed on purpose.
            Detection earlier =
                    before != null && before.connected() ? before.probed().detection() : Detection.NOTHING;
            return NodeReport.of(found.with(found.detection().remembering(earlier)), Instant.now(), true);
        });
    }

    void probeFailed(String node, String problem) {
        amend(node, report -> report.failed(problem));
    }

    /** Its labels stay, so that an agent that is launched on demand is asked for again. */
    void disconnected(String node) {
        amend(node, NodeReport::offline);
    }

    /** Applies changed settings or labels to what is known. */
    void reconsider(String node) {
        amend(node, NodeReport::reconsidered);
    }

    void reconsiderAll() {
        boolean relabelled = false;
        for (Node node : nodes()) {
            relabelled |= store(node.getNodeName(), ofKnown(node, NodeReport::reconsidered));
        }
        if (relabelled) {
            LabelCaches.clearAll();
        }
        Jenkins.get().getQueue().scheduleMaintenance();
    }

    /** May be called under the queue's lock. Jenkins has already cleared the label caches for a node that has gone. */
    synchronized Optional<NodeReport> remove(String node) {
        files.forget(node);
        Optional<NodeReport> removed = Optional.ofNullable(reports.remove(node));
        removed.ifPresent(
                report -> Listeners.notify(FleetListener.class, false, listener -> listener.onUnavailable(node)));
        return removed;
    }

    /** Gives a renamed node what was known under its old name. Jenkins connects it anew. */
    void inherit(String node, NodeReport report) {
        update(node, before -> before != null ? before : report.offline());
    }

    private void amend(String name, UnaryOperator<NodeReport> change) {
        Node node = node(name);
        if (node != null) {
            update(name, ofKnown(node, change));
        }
    }

    /** A change to the node's report, or else to its saved one, which is read before any lock is taken. */
    private UnaryOperator<NodeReport> ofKnown(Node node, UnaryOperator<NodeReport> change) {
        Optional<SavedInventory> saved = files.read(node);
        return before -> Optional.ofNullable(before)
                .or(() -> saved.map(last -> NodeReport.of(last.inventory(), last.time(), false)))
                .map(change)
                .orElse(null);
    }

    private void update(String name, UnaryOperator<NodeReport> change) {
        boolean relabelled = store(name, change);
        Node node = node(name);
        if (node == null) {
            return;
        }
        // Outside the lock, since it takes the queue's and calls into every cloud.
        if (relabelled) {
            LabelCaches.refresh(node);
        }
        if (relabelled
                || report(name)
                        .filter(report -> !report.probed().cards().isEmpty())
                        .isPresent()) {
            Jenkins.get().getQueue().scheduleMaintenance();
        }
        files.keep(node, () -> report(name));
    }

    /** @return whether the node's labels changed */
    private synchronized boolean store(String name, UnaryOperator<NodeReport> change) {
        Node node = node(name);
        if (node == null) {
            return false;
        }
        NodeReport before = reports.get(name);
        NodeReport after = DetectionConfiguration.covers(node) ? change.apply(before) : null;
        reports.compute(name, (key, old) -> after);
        if (after != null && after.connected()) {
            Machine machine = after.machineOn(node);
            Listeners.notify(FleetListener.class, false, listener -> listener.onAvailable(machine));
        } else if (before != null) {
            Listeners.notify(FleetListener.class, false, listener -> listener.onUnavailable(name));
        }
        return !labels(before).equals(labels(after));
    }

    private static Set<LabelAtom> labels(@CheckForNull NodeReport report) {
        return report == null ? Set.of() : report.labels();
    }
}
