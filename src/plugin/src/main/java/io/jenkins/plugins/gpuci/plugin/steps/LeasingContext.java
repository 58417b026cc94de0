package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.model.Computer;
import hudson.model.Queue;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.plugin.cells.CellClock;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.clusters.Allocations;
import io.jenkins.plugins.gpuci.plugin.lease.AllowedNodes;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.ClaimingContext;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.pipeline.ForwardingContext;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;

/** The context that a step of ours gives to {@code node}: its own, except that the block runs with what it claimed. */
final class LeasingContext extends ForwardingContext implements ClaimingContext {
    private static final long serialVersionUID = 1L;

    private final StepContext delegate;
    private final Claim claim;

    /** Read from an older queue, since XStream reports a field that it cannot find. */
    private transient boolean reserves;

    private volatile String queuedInStart;

    /** The queue can only cancel an item, so the reason waits here for {@link #onFailure}. */
    private transient volatile Throwable refusal;

    private transient volatile boolean detached;

    LeasingContext(StepContext delegate, Claim claim) {
        this.delegate = delegate;
        this.claim = claim;
    }

    @Override
    protected StepContext delegate() {
        return delegate;
    }

    @Override
    public Claim claim() {
        return claim;
    }

    @Override
    public void queuing(PlaceholderTask task, String start) {
        queuedInStart = start;
        if (claim.leasesNothing() && task.isContinued()) {
            try {
                Leases.get().readmit(claim.request(delegate, new AllowedNodes(null)));
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException("The build can no longer be read", e);
            }
        }
    }

    @Override
    public boolean wasQueuedIn(String start) {
        return start.equals(queuedInStart);
    }

    @Override
    public void joinLine(Queue.Item item) {
        try {
            LeaseRequest request = claim.request(delegate, AllowedNodes.of(item));
            CompletableFuture<Lease> grant =
                    CardWait.start(delegate, claim, request, reason -> cancel(item.task, reason));
            Allocations.get().follow(request, grant, delegate.get(TaskListener.class), delegate.get(CellClock.class));
        } catch (IOException | InterruptedException e) {
            Computer.threadPoolForRemoting.execute(() -> cancel(item.task, e));
        }
    }

    @Override
    public void detachFromBuild() {
        detached = true;
    }

    /** A reload gives the queue a copy of the task, and so of this context. */
    private static void cancel(Queue.Task task, Throwable reason) {
        Queue.withLock(() -> {
            Queue.Item item = Queue.getInstance().getItem(task);
            if (item != null && ClaimingContext.of(item.task).orElse(null) instanceof LeasingContext queued) {
                queued.refusal = reason;
                Queue.getInstance().cancel(item);
            }
        });
    }

    @Override
    public BodyInvoker newBodyInvoker() {
        BodyInvoker invoker = withClaim();
        return Allocations.get().serves(claim.id()) ? new ExplainedBody(invoker, claim.id()) : invoker;
    }

    private BodyInvoker withClaim() {
        if (claim.leasesNothing()) {
            return LeasedBody.ending(delegate, claim);
        }
        try {
            return LeasedBody.invoker(delegate, claim);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("The build can no longer be read", e);
        }
    }

    @Override
    public void onSuccess(Object result) {
        Leases.get().end(claim.id(), false, TaskListener.NULL);
        delegate.onSuccess(result);
    }

    @Override
    public void onFailure(@NonNull Throwable failure) {
        if (!detached) {
            RunningCell.endWait(delegate, claim, false);
            Leases.get().end(claim.id(), true, TaskListener.NULL);
            Allocations.get()
                    .explain(claim.id(), Objects.requireNonNullElse(refusal, failure))
                    .thenAccept(delegate::onFailure);
        }
    }
}
