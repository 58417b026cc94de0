package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.LauncherDecorator;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.remoting.RequestAbortedException;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Launches;
import io.jenkins.plugins.gpuci.plugin.lease.LeasedBuildVariables;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import jenkins.model.Jenkins;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Runs a step's block with its lease. */
final class LeasedBody {
    private LeasedBody() {}

    /** An invoker that sets the lease's variables and ends the lease with the block. */
    static BodyInvoker invoker(StepContext context, Claim claim) throws IOException, InterruptedException {
        Leases.get().begin(claim.id(), context.get(Run.class), context.get(TaskListener.class));
        EnvironmentExpander environment =
                EnvironmentExpander.merge(context.get(EnvironmentExpander.class), new LeaseVariables(claim.id()));
        LauncherDecorator launches =
                BodyInvoker.mergeLauncherDecorators(context.get(LauncherDecorator.class), Launches.within(claim.id()));
        return ending(context, claim).withContexts(environment, launches, claim);
    }

    /** An invoker that only ends the claim with the block. */
    static BodyInvoker ending(StepContext context, Claim claim) {
        RunningCell.endWait(context, claim, true);
        return context.newBodyInvoker().withCallback(new EndLease(claim.id()));
    }

    /** Ends a block's wait or lease. What is left to say goes to the build's log, since the step's closes with the step. */
    private static void end(StepContext context, String id, boolean failed) {
        TaskListener log;
        try {
            log = context.get(FlowExecution.class).getOwner().getListener();
        } catch (IOException | InterruptedException buildIsGone) {
            log = TaskListener.NULL;
        }
        Leases.get().end(id, failed, log);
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
            // It can start no process, but its post section may still have mail to send.
            if (Leases.get().isForfeited(id)) {
                return;
            }
            Lease lease = Leases.get().require(id);
            if (!isAnotherNode(environment.get("NODE_NAME"), lease)) {
                LeasedBuildVariables.addTo(environment, lease);
            }
        }

        /** An expander is told nothing but variables. Where they leave doubt, the masks stay. */
        private static boolean isAnotherNode(@CheckForNull String name, Lease lease) {
            Jenkins jenkins = Jenkins.get();
            String node = jenkins.getSelfLabel().getName().equals(name) ? "" : name;
            return node != null && !node.equals(lease.node()) && Fleet.node(node) != null;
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
            end(context, id, false);
        }

        /** An interruption counts too: a hung card shows as a timeout. */
        @Override
        public void onFailure(StepContext context, Throwable failure) {
            end(context, id, true);
            // retry knows a lost agent by a closed channel, which a call that was under way does not report.
            if (ExceptionUtils.indexOfType(failure, RequestAbortedException.class) >= 0) {
                failure.addSuppressed(new ClosedChannelException());
            }
        }
    }
}
