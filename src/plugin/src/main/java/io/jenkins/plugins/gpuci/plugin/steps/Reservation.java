package io.jenkins.plugins.gpuci.plugin.steps;

import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/** The lease that came with a {@link CellAgentStep}'s node, kept for the first {@code withGpu} in its block. */
final class Reservation implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Claim claim;
    private boolean taken;

    Reservation(Claim claim) {
        this.claim = claim;
    }

    synchronized Optional<Claim> take() {
        Optional<Claim> unused = taken ? Optional.empty() : Optional.of(claim);
        taken = true;
        return unused;
    }

    static StepExecution use(StepContext context, Claim claim) {
        return new Execution(context, claim);
    }

    private static final class Execution extends StepExecution {
        private static final long serialVersionUID = 1L;

        private final Claim claim;

        Execution(StepContext context, Claim claim) {
            super(context);
            this.claim = claim;
        }

        @Override
        public boolean start() throws IOException, InterruptedException {
            LeasedBody.using(getContext(), claim)
                    .withCallback(BodyExecutionCallback.wrap(getContext()))
                    .start();
            return false;
        }
    }
}
