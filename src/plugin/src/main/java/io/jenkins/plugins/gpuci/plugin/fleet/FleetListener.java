package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.ExtensionPoint;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Told which cards each node has to give. */
@Restricted(NoExternalUse.class)
public interface FleetListener extends ExtensionPoint {
    void onAvailable(Machine machine);

    /** The node is disconnected, deleted or opted out. */
    void onUnavailable(String node);
}
