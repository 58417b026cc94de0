package io.jenkins.plugins.gpuci.plugin.lease;

import hudson.AbortException;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.FreeStyleProject;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Enclosure;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The requests of freestyle builds, from the queue to their end. One that cannot be served is let out of the queue, to
 * fail where people will see why.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class FreestyleRequests {
    private final Map<Long, CompletableFuture<Lease>> grants = new ConcurrentHashMap<>();
    private final long controllerStarted = System.currentTimeMillis();

    public static FreestyleRequests get() {
        return ExtensionList.lookupSingleton(FreestyleRequests.class);
    }

    /** Gives a build the cards that the queue took for it. */
    public Lease begin(Run<?, ?> build, TaskListener log) throws AbortException {
        Optional<Lease> lease = Leases.get().begin(LeaseIds.ofQueueItem(build.getQueueId()), build, log);
        lease.ifPresent(Launches::announce);
        return lease.orElseThrow(() -> new AbortException(refusalOf(build.getQueueId())
                .orElse("The job began to ask for cards after this build left the queue")));
    }

    /**
     * Follows the job's configuration as it is now. A build joins the line only once Jenkins asks whether it can run:
     * until then it may be in its quiet period or behind its own previous build, and must keep no cards from others.
     */
    void refresh(Queue.Item item, FreeStyleProject job) {
        Optional<CardLeasingWrapper> wrapper = job.getBuildWrappersList().stream()
                .filter(CardLeasingWrapper.class::isInstance)
                .map(CardLeasingWrapper.class::cast)
                .findFirst();
        if (wrapper.isEmpty()) {
            forget(item.getId());
        } else if (refusalOf(item.getId()).isEmpty()) {
            try {
                ask(
                        item,
                        new LeaseRequest(
                                LeaseIds.ofQueueItem(item.getId()),
                                job.getFullName(),
                                wrapper.get().need(),
                                AllowedNodes.of(item),
                                inLineSince(item),
                                Enclosure.NONE,
                                false,
                                false));
            } catch (GpuCiException e) {
                forget(item.getId());
                grants.put(item.getId(), CompletableFuture.failedFuture(e));
            }
        }
    }

    /** Empty if the item waits for no cards. */
    Optional<String> leaseIdOf(Queue.Item item) {
        return Optional.ofNullable(grants.get(item.getId()))
                .filter(grant -> !grant.isCompletedExceptionally())
                .map(grant -> LeaseIds.ofQueueItem(item.getId()));
    }

    /** Ends its wait, or gives back cards that it never began to use. */
    void forget(long queueId) {
        String id = grants.remove(queueId) == null ? null : LeaseIds.ofQueueItem(queueId);
        if (id != null && Leases.view().lease(id).filter(Lease::hasBegun).isEmpty()) {
            Leases.get().end(id, false, TaskListener.NULL);
        }
    }

    /** One from before a restart keeps its place, by when its quiet period ended. */
    private long inLineSince(Queue.Item item) {
        return Leases.view()
                .request(LeaseIds.ofQueueItem(item.getId()))
                .map(LeaseRequest::since)
                .orElse(
                        item instanceof Queue.NotWaitingItem saved
                                        && saved.buildableStartMilliseconds < controllerStarted
                                ? saved.buildableStartMilliseconds
                                : System.currentTimeMillis());
    }

    private void ask(Queue.Item item, LeaseRequest request) {
        boolean edited = Leases.view()
                .request(request.id())
                .filter(asked -> !asked.equals(request))
                .isPresent();
        if (edited || !grants.containsKey(item.getId())) {
            grants.put(item.getId(), Leases.get().request(request, TaskListener.NULL));
        }
    }

    private Optional<String> refusalOf(long queueId) {
        return Optional.ofNullable(grants.get(queueId))
                .filter(CompletableFuture::isCompletedExceptionally)
                .map(grant ->
                        grant.handle((lease, refusal) -> refusal.getMessage()).join());
    }
}
