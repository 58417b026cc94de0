package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Label;
import hudson.model.Node;
import hudson.slaves.Cloud;
import hudson.slaves.CloudProvisioningListener;
import hudson.slaves.NodeProvisioner.PlannedNode;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Knows which agents clouds have started since Jenkins did, and for which label. */
@Extension
@Restricted(NoExternalUse.class)
public final class CloudAgents extends CloudProvisioningListener {
    public static final String WHERE_CARDS_BELONG =
            "The agent's own process must see the cards; in a pod, run it in the container that has them";

    private final Map<PlannedNode, String> planned = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<Node, String> started = Collections.synchronizedMap(new WeakHashMap<>());

    /** The expression that a cloud was asked for. Empty for any other agent. */
    public static Optional<String> startedFor(Node node) {
        return Optional.ofNullable(
                ExtensionList.lookupSingleton(CloudAgents.class).started.get(node));
    }

    @Override
    public void onStarted(Cloud cloud, Label label, Collection<PlannedNode> nodes) {
        if (label != null) {
            nodes.forEach(node -> planned.put(node, label.getExpression()));
        }
    }

    @Override
    public void onComplete(PlannedNode plan, Node node) {
        Optional.ofNullable(planned.remove(plan)).ifPresent(label -> started.put(node, label));
    }
}
