package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.NonNull;
import io.jenkins.plugins.gpuci.plugin.clusters.Allocations;
import io.jenkins.plugins.gpuci.plugin.pipeline.ForwardingContext;
import org.jenkinsci.plugins.workflow.steps.BodyExecution;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/**
 * Runs a block on a cluster's agent. If it fails, its executor is given back as usual, and then the cluster is asked whether it
 * was the cause. Until then a job that ran out of memory looks just like one that was pre-empted.
 */
final class ExplainedBody extends BodyInvoker {
    private final BodyInvoker invoker;
    private final String claimId;

    ExplainedBody(BodyInvoker invoker, String claimId) {
        this.invoker = invoker;
        this.claimId = claimId;
    }

    @Override
    public BodyInvoker withContext(Object override) {
        return new ExplainedBody(invoker.withContext(override), claimId);
    }

    @Override
    public BodyInvoker withDisplayName(@NonNull String name) {
        return new ExplainedBody(invoker.withDisplayName(name), claimId);
    }

    /** That of {@code node} itself, which passes the block's outcome on. */
    @Override
    public BodyInvoker withCallback(BodyExecutionCallback callback) {
        return new ExplainedBody(invoker.withCallback(new Explaining(callback, claimId)), claimId);
    }

    @Override
    public BodyExecution start() {
        return invoker.start();
    }

    private static final class Explaining extends BodyExecutionCallback {
        private static final long serialVersionUID = 1L;

        private final BodyExecutionCallback callback;
        private final String claimId;

        Explaining(BodyExecutionCallback callback, String claimId) {
            this.callback = callback;
            this.claimId = claimId;
        }

        @Override
        public void onStart(StepContext context) {
            callback.onStart(context);
        }

        @Override
        public void onSuccess(StepContext context, Object result) {
            callback.onSuccess(context, result);
        }

        @Override
        public void onFailure(StepContext context, Throwable failure) {
            callback.onFailure(new ExplainingContext(context, claimId), failure);
        }
    }

    private static final class ExplainingContext extends ForwardingContext {
        private static final long serialVersionUID = 1L;

        private final StepContext delegate;
        private final String claimId;

        ExplainingContext(StepContext delegate, String claimId) {
            this.delegate = delegate;
            this.claimId = claimId;
        }

        @Override
        protected StepContext delegate() {
            return delegate;
        }

        @Override
        public void onFailure(@NonNull Throwable failure) {
            Allocations.get().explain(claimId, failure).thenAccept(delegate::onFailure);
        }
    }
}
