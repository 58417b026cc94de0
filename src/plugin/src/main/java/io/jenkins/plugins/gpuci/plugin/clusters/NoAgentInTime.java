package io.jenkins.plugins.gpuci.plugin.clusters;

import jenkins.model.CauseOfInterruption;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Why a build that waited too long for a cluster was aborted. */
@Restricted(NoExternalUse.class)
public final class NoAgentInTime extends CauseOfInterruption {
    private static final long serialVersionUID = 1L;

    private final String words;

    NoAgentInTime(Cluster cluster) {
        words = "Gave up after waiting " + cluster.getMaxWait() + " min, which is the maxWait of " + cluster.getName();
    }

    @Override
    public String getShortDescription() {
        return words;
    }
}
