package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.model.Computer;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.Request;
import io.jenkins.plugins.gpuci.engine.lease.Scheduler;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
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

    /** Set by whichever comes first of the grant, the timeout and an abort. */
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
            // The flow graph, unlike a flag of ours, says whether the block had really begun when the program was
            // saved.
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
        return (Leases.get().scheduler().lease(claim.id()).isPresent() ? "holding " : "waiting for ")
                + claim.description();
    }

    private void await() throws IOException, InterruptedException {
        Request request = claim.request(new Request.OnNode(node));
        Scheduler scheduler = Leases.get().scheduler();
        CompletableFuture<Lease> grant = scheduler.enqueue(request);
        if (!grant.isDone()) {
            getContext().get(TaskListener.class).getLogger().println(scheduler.explain(request));
        }
        claim.whenOverdue(() -> giveUp(NoCardsInTime.interruption(claim)))
                .ifPresent(timeout -> grant.thenRun(() -> timeout.cancel(false)));
        grant.thenRunAsync(this::runBlock, Computer.threadPoolForRemoting);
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
            Leases.get().end(claim.id());
            getContext().onFailure(cause);
        }
    }
}
