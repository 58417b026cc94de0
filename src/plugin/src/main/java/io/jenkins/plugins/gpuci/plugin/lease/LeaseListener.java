package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.ExtensionPoint;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.time.Instant;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Told of every lease. A restart may come between the two calls, and either may hold up a build, so they must be quick. */
@Restricted(NoExternalUse.class)
public interface LeaseListener extends ExtensionPoint {
    void onBegun(Lease lease, Instant time);

    /** Its processes are gone, and its cards are free for others. */
    void onEnded(Lease lease, Instant time);
}
