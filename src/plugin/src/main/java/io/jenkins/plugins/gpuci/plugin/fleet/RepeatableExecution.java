package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.NonNull;
import java.io.IOException;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.steps.GeneralNonBlockingStepExecution;
import org.jenkinsci.plugins.workflow.steps.MissingContextVariableException;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A step whose work in the background may be cut short: by an abort, or by a restart, after which it begins again. */
@Restricted(NoExternalUse.class)
public abstract class RepeatableExecution extends GeneralNonBlockingStepExecution {
    private static final long serialVersionUID = 1L;

    private transient volatile boolean stopped;

    protected RepeatableExecution(StepContext context) {
        super(context);
    }

    /** As {@link #run}, which would add a stack trace to an abort, and fail a build that is going to resume. */
    protected final void attempt(Block work) {
        Jenkins jenkins = Jenkins.get();
        run(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException | MissingContextVariableException e) {
                // Whoever stopped the step has given the reason, and shutting down closes the agent's channel.
                if (!stopped && !jenkins.isTerminating()) {
                    throw e;
                }
            }
        });
    }

    @Override
    public void stop(@NonNull Throwable cause) throws Exception {
        stopped = true;
        super.stop(cause);
    }

    @Override
    public boolean blocksRestart() {
        return false;
    }
}
