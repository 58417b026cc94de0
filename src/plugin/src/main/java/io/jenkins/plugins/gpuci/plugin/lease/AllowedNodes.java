package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Label;
import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.lease.Request;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;

/**
 * The nodes that Jenkins would give a queue item to.
 *
 * @param label that of the item, or null if it may run anywhere
 */
public record AllowedNodes(@CheckForNull Label label) implements Request.Placement {
    @Override
    public boolean allows(String name) {
        Node node = Fleet.node(name);
        return node != null && (label == null ? node.getMode() == Node.Mode.NORMAL : label.contains(node));
    }
}
