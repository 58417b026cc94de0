package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.ExtensionPoint;
import io.jenkins.plugins.gpuci.engine.lease.Machine;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Told which cards each node has to give. It is called under the fleet's lock, and must not wait or take the queue's. */
@Restricted(NoExternalUse.class)
public interface FleetListener extends ExtensionPoint {
    /** After every probe, connection and change of settings. */
    void onAvailable(Machine machine);

    /** The node is disconnected, deleted or opted out. */
    void onUnavailable(String node);
}
