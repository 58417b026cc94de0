package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseEnvironment;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Runs a step's block with its lease. */
final class LeasedBody {
    private LeasedBody() {}

    /** An invoker that sets the lease's variables and ends the lease with the block. */
    static BodyInvoker invoker(StepContext context, Claim claim) throws IOException, InterruptedException {
        Optional<Lease> lease = Leases.get().scheduler().lease(claim.id());
        if (lease.isPresent()) {
            Leases.get().begin(lease.get(), context.get(Run.class), context.get(TaskListener.class));
        }
        EnvironmentExpander environment =
                EnvironmentExpander.merge(context.get(EnvironmentExpander.class), new LeaseVariables(claim.id()));
        return context.newBodyInvoker().withContexts(environment, claim).withCallback(new EndLease(claim.id()));
    }

    /** Reads the ledger at every step, so that a block that has lost its lease fails and uses nobody else's cards. */
    private static final class LeaseVariables extends EnvironmentExpander {
        private static final long serialVersionUID = 1L;

        private final String id;

        LeaseVariables(String id) {
            this.id = id;
        }

        @Override
        public void expand(@NonNull EnvVars environment) throws AbortException {
            Lease lease = Leases.get()
                    .scheduler()
                    .lease(id)
                    .orElseThrow(() -> new AbortException("This block no longer holds its cards; run the build again"));
            environment.overrideAll(LeaseEnvironment.of(lease.cards()));
        }
    }

    private static final class EndLease extends BodyExecutionCallback {
        private static final long serialVersionUID = 1L;

        private final String id;

        EndLease(String id) {
            this.id = id;
        }

        @Override
        public void onSuccess(StepContext context, Object result) {
            Leases.get().end(id);
        }

        /** An interruption counts too: a hung card shows as a timeout. */
        @Override
        public void onFailure(StepContext context, Throwable failure) {
            Leases.get().endAndProbe(id);
        }
    }
}
