package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.ExtensionPoint;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.time.Instant;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Told of every lease. A restart may come between the calls, and any may hold up a build, so they must be quick. */
@Restricted(NoExternalUse.class)
public interface LeaseListener extends ExtensionPoint {
    /** A wait for cards is over, with them or without. */
    default void onWaited(String owner, Need need, long millis) {}

    default void onBegun(Lease lease, Run<?, ?> run, Instant time) {}

    /** Its block is about to start a process, which waits for this. */
    default void onLaunching(Lease lease) {}

    /** Its block is over, and its cards are about to be handed on. The queue's lock may be held. */
    void onEnded(Lease lease, Instant time, TaskListener log);
}
