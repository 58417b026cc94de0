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
import java.util.concurrent.atomic.AtomicBoolean;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;

/** Waits, on no thread, until the scheduler grants the cards, and then runs the block. */
final class WithGpuExecution extends StepExecution {
    private static final long serialVersionUID = 1L;

    private final Claim claim;
    private final String node;

    /** Set by whichever comes first of the grant, the timeout and an abort. */
    private final AtomicBoolean waitOver = new AtomicBoolean();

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
            if (!waitOver.get()) {
                await();
            }
        } catch (IOException | InterruptedException e) {
            giveUp(e);
        }
    }

    /** Called only while waiting: once the block runs, its own steps are stopped instead. */
    @Override
    public void stop(@NonNull Throwable cause) {
        waitOver.set(true);
        fail(cause);
    }

    @Override
    public String getStatus() {
        return waitOver.get() ? null : "waiting for " + claim.description();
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

    private void runBlock() {
        if (waitOver.getAndSet(true)) {
            return;
        }
        try {
            LeasedBody.invoker(getContext(), claim)
                    .withCallback(BodyExecutionCallback.wrap(getContext()))
                    .start();
        } catch (IOException | InterruptedException | RuntimeException e) {
            fail(e);
        }
    }

    private void giveUp(Throwable cause) {
        if (!waitOver.getAndSet(true)) {
            fail(cause);
        }
    }

    private void fail(Throwable cause) {
        Leases.get().end(claim.id());
        getContext().onFailure(cause);
    }
}
