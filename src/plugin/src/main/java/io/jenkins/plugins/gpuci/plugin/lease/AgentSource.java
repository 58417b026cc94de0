package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.ExtensionList;
import hudson.ExtensionPoint;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import java.util.Optional;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Starts an agent for one request, as a cluster does. It is asked under the queue's lock, and answers from memory. */
@Restricted(NoExternalUse.class)
public interface AgentSource extends ExtensionPoint {
    /** @param agents the expression that the agent must match, or null */
    boolean couldStart(@CheckForNull String agents, Need need);

    /** What keeps a request from the agent that is to be started for it. */
    Optional<Obstacle> obstacle(String requestId);

    static Stream<AgentSource> all() {
        return ExtensionList.lookup(AgentSource.class).stream();
    }
}
