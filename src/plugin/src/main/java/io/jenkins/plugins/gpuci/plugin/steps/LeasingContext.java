package io.jenkins.plugins.gpuci.plugin.steps;

import com.google.common.util.concurrent.ListenableFuture;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.model.Result;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.ClaimingContext;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.QueueTaskCancelled;

/** The context that {@code gpuNode} gives to {@code node}: its own, except that the block runs with the lease. */
final class LeasingContext extends StepContext implements ClaimingContext {
    private static final long serialVersionUID = 1L;

    private final StepContext delegate;
    private final Claim claim;

    LeasingContext(StepContext delegate, Claim claim) {
        this.delegate = delegate;
        this.claim = claim;
    }

    @Override
    public Claim claim() {
        return claim;
    }

    @Override
    public BodyInvoker newBodyInvoker() {
        try {
            return LeasedBody.invoker(delegate, claim);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("The build can no longer be read", e);
        }
    }

    @Override
    public void onSuccess(Object result) {
        Leases.get().end(claim.id());
        delegate.onSuccess(result);
    }

    @Override
    public void onFailure(@NonNull Throwable failure) {
        Leases.get().end(claim.id());
        delegate.onFailure(timedOutInQueue(failure) ? NoCardsInTime.interruption(claim) : failure);
    }

    private boolean timedOutInQueue(Throwable failure) {
        return claim.isOverdue()
                && failure instanceof FlowInterruptedException interruption
                && interruption.getCauses().stream().anyMatch(QueueTaskCancelled.class::isInstance);
    }

    @Override
    public boolean hasBody() {
        return delegate.hasBody();
    }

    @Override
    public <T> T get(Class<T> key) throws IOException, InterruptedException {
        return delegate.get(key);
    }

    @Override
    public boolean isReady() {
        return delegate.isReady();
    }

    @Override
    public ListenableFuture<Void> saveState() {
        return delegate.saveState();
    }

    @Override
    public void setResult(Result result) {
        delegate.setResult(result);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LeasingContext that && delegate.equals(that.delegate);
    }

    @Override
    public int hashCode() {
        return delegate.hashCode();
    }
}
