package io.jenkins.plugins.gpuci.plugin.clusters;

import hudson.AbortException;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import jenkins.model.CauseOfInterruption;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.support.steps.AgentErrorCondition;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Why a block lost its agent. {@code retry} takes it for an agent's error, and so for a reason to try again. */
@Restricted(NoExternalUse.class)
public final class AllocationEnded extends CauseOfInterruption implements AgentErrorCondition.Retryable {
    private static final long serialVersionUID = 1L;

    private final String words;

    private AllocationEnded(String words) {
        this.words = words;
    }

    /** What a block fails with. It has no cause, in which {@code retry} might see a lost agent where another try cannot help. */
    public static Exception failure(Ending ending, String words) {
        return ending.isWorthRetrying()
                ? new FlowInterruptedException(Result.ABORTED, false, new AllocationEnded(words))
                : new AbortException(words);
    }

    @Override
    public String getShortDescription() {
        return words;
    }
}
