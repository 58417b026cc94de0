package io.jenkins.plugins.gpuci.plugin.steps;

import hudson.AbortException;
import hudson.model.Computer;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** A block's wait for its cards, on no thread. */
final class CardWait {
    private CardWait() {}

    /** @param onRefusal told why, unless the block itself gave up */
    static CompletableFuture<Lease> start(
            StepContext context, Claim claim, LeaseRequest request, Consumer<Throwable> onRefusal)
            throws IOException, InterruptedException {
        CompletableFuture<Lease> grant = Leases.get().request(request, context.get(TaskListener.class));
        claim.whenOverdue(() -> Leases.get().refuse(claim.id(), NoCardsInTime.interruption(claim)))
                .ifPresent(timeout -> grant.whenComplete((lease, refusal) -> timeout.cancel(false)));
        grant.whenCompleteAsync(
                (lease, refusal) -> {
                    if (refusal != null && !(refusal instanceof CancellationException)) {
                        onRefusal.accept(
                                refusal instanceof GpuCiException ? new AbortException(refusal.getMessage()) : refusal);
                    }
                },
                Computer.threadPoolForRemoting);
        return grant;
    }
}
