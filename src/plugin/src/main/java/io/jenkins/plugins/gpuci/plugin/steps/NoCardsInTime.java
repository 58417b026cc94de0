package io.jenkins.plugins.gpuci.plugin.steps;

import hudson.model.Result;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import jenkins.model.CauseOfInterruption;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Why a build that waited too long for cards was aborted. */
@Restricted(NoExternalUse.class)
public final class NoCardsInTime extends CauseOfInterruption {
    private static final long serialVersionUID = 1L;

    private final String need;

    private NoCardsInTime(String need) {
        this.need = need;
    }

    static FlowInterruptedException interruption(Claim claim) {
        return new FlowInterruptedException(Result.ABORTED, false, new NoCardsInTime(claim.description()));
    }

    @Override
    public String getShortDescription() {
        return "Timed out waiting for " + need;
    }
}
