package io.jenkins.plugins.gpuci.plugin.steps;

import hudson.AbortException;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Runs a step's block with its lease. */
final class LeasedBody {
    private LeasedBody() {}

    /** An invoker that sets the lease's variables and ends the lease with the block. */
    static BodyInvoker invoker(StepContext context, Claim claim) throws IOException, InterruptedException {
        Leases leases = Leases.get();
        Lease lease = leases.scheduler()
                .lease(claim.id())
                .orElseThrow(() -> new AbortException("The lease ended before its block began"));
        Map<String, String> variables = leases.begin(lease, context.get(Run.class), context.get(TaskListener.class));
        EnvironmentExpander environment = EnvironmentExpander.merge(
                context.get(EnvironmentExpander.class), EnvironmentExpander.constant(variables));
        return context.newBodyInvoker().withContexts(environment, claim).withCallback(new EndLease(claim.id()));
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
