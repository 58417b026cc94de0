package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.model.Computer;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.fleet.CloudAgents;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.fleet.NodeReport;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.BodyExecution;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/** Waits, on no thread, until the scheduler grants the cards, and then runs the block. */
final class WithGpuExecution extends StepExecution {
    private static final long serialVersionUID = 1L;

    private final Claim claim;
    private final String node;

    /** Set by whichever comes first of the grant, a refusal and an abort. */
    private transient boolean waitOver;

    private transient BodyExecution block;

    WithGpuExecution(StepContext context, Claim claim, String node) {
        super(context);
        this.claim = claim;
        this.node = node;
    }

    @Override
    public boolean start() throws IOException, InterruptedException {
        await();
        return false;
    }

    @Override
    public void onResume() {
        try {
            // Unlike a flag of ours, the flow graph says whether the block had begun when the program was saved.
            FlowNode start = getContext().get(FlowNode.class);
            if (start.getExecution().isCurrentHead(start)) {
                await();
            }
        } catch (IOException | InterruptedException e) {
            giveUp(e);
        }
    }

    @Override
    public synchronized void stop(@NonNull Throwable cause) {
        if (block == null) {
            giveUp(cause);
        } else {
            block.cancel(cause);
        }
    }

    @Override
    public String getStatus() {
        return (Leases.view().lease(claim.id()).isPresent() ? "holding " : "waiting for ") + claim.description();
    }

    private void await() throws IOException, InterruptedException {
        LeaseRequest request = claim.request(getContext(), new LeaseRequest.OnNode(node));
        CardWait.start(getContext(), claim, request, this::refused)
                .thenRunAsync(this::runBlock, Computer.threadPoolForRemoting);
    }

    private void refused(Throwable reason) {
        Optional<String> hint = Fleet.get().report(node).flatMap(this::whyCardsAreMissing);
        giveUp(
                reason instanceof AbortException && hint.isPresent()
                        ? new AbortException(reason.getMessage() + ". " + hint.get())
                        : reason);
    }

    /** Its driver may be broken, or a template may have given the cards to another container. */
    private Optional<String> whyCardsAreMissing(NodeReport report) {
        return report.inService().problems().stream()
                .findFirst()
                .map("The probe says: "::concat)
                .or(() -> Optional.ofNullable(Fleet.node(node))
                        .filter(agent -> report.probed().cards().isEmpty())
                        .flatMap(CloudAgents::startedFor)
                        .map(label -> CloudAgents.WHERE_CARDS_BELONG));
    }

    private synchronized void runBlock() {
        try {
            if (!waitOver) {
                block = LeasedBody.invoker(getContext(), claim)
                        .withCallback(BodyExecutionCallback.wrap(getContext()))
                        .start();
                waitOver = true;
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            giveUp(e);
        }
    }

    private synchronized void giveUp(Throwable cause) {
        if (!waitOver) {
            waitOver = true;
            RunningCell.endWait(getContext(), claim, false);
            Leases.get().end(claim.id(), false, TaskListener.NULL);
            getContext().onFailure(cause);
        }
    }
}
