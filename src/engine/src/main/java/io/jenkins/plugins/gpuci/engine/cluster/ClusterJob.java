package io.jenkins.plugins.gpuci.engine.cluster;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import io.jenkins.plugins.gpuci.engine.lease.history.CardTime;
import io.jenkins.plugins.gpuci.engine.lease.history.Charge;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * One allocation's life in its cluster: ordered, submitted, serving its request, released, and over. One thread changes it, and
 * any may read it. Times are in milliseconds since the epoch.
 */
public final class ClusterJob {
    /** An agent that is asked to exit ends its job as completed, and lets the cluster tell of a lack of memory. */
    private static final long EXIT_MILLIS = 10_000;

    private static final long BETWEEN_CANCELS_MILLIS = 30_000;
    private static final long BETWEEN_CHARGES_MILLIS = 60_000;
    private static final long EAGER_MILLIS = 60_000;

    /** How long a job that has vanished is taken to have outlived its last sighting, at most. */
    private static final long UNSEEN_MILLIS = 10_000;

    /**
     * What never changes.
     *
     * @param kinds the names of the kinds of node that would do
     * @param ranked whether the cluster was told its priority, by a QOS or a priority class
     */
    public record Identity(
            String agent,
            String request,
            String cluster,
            int cards,
            List<String> kinds,
            int priority,
            boolean ranked,
            long asked) {
        /** Whether the other must leave the cluster's queue for it, which would otherwise serve them in order of arrival. */
        public boolean outranks(Identity other) {
            return priority > other.priority && !ranked && !Collections.disjoint(kinds, other.kinds);
        }
    }

    /** What outlasts a restart. */
    public record SavedJob(
            Identity identity,
            String owner,
            String id,
            String model,
            boolean serving,
            boolean released,
            long charged) {}

    public final Identity identity;

    /** Completed as it is over: with why, if that may explain a failure of its build. */
    public final CompletableFuture<Optional<Ending>> over = new CompletableFuture<>();

    private volatile Order unsent;
    private volatile String id;
    private volatile JobStatus status;
    private volatile String model;
    private volatile boolean serving;
    private volatile long released;
    private volatile long charged;
    private volatile long seen;
    private volatile long exitAsked;
    private volatile long cancelled;
    private volatile long alarmed;
    private volatile boolean endedByUs;
    private volatile boolean lost;

    public ClusterJob(Identity identity, Order order) {
        this.identity = identity;
        unsent = order;
        model = order.choice().model();
    }

    public ClusterJob(SavedJob saved, long now) {
        identity = saved.identity();
        id = saved.id();
        model = saved.model();
        serving = saved.serving();
        released = saved.released() ? now : 0;
        charged = saved.charged();
        seen = charged;
    }

    public SavedJob saved(String owner) {
        return new SavedJob(identity, owner, id, model, serving, isReleased(), charged);
    }

    public String agent() {
        return identity.agent();
    }

    /** Present until the cluster has been asked. */
    public Optional<Order> unsent() {
        return Optional.ofNullable(unsent);
    }

    public void sending() {
        unsent = null;
    }

    public void submittedAs(String clustersId) {
        id = clustersId;
    }

    public Optional<String> id() {
        return Optional.ofNullable(id);
    }

    public Optional<JobStatus> status() {
        return Optional.ofNullable(status);
    }

    /** Whether it is wanted, and has yet to get its cards. A pod that is pulling its image has them. */
    public boolean isPending() {
        return !serving
                && !isReleased()
                && (status == null || status.state() == JobState.PENDING && status.start() == 0);
    }

    /** Whether the cluster has looked at it, and found that it must wait. */
    public boolean isHeldUp() {
        return isPending() && status != null && !status.reason().isEmpty();
    }

    /** Notes that its agent has connected, with these cards, and that its request has been sent there. */
    public void serve(List<Card> cards) {
        serving = true;
        cards.stream().findFirst().ifPresent(card -> model = card.displayName());
    }

    /** Notes that its request has been sent elsewhere before it began. */
    public void unserve() {
        serving = false;
    }

    public boolean isServing() {
        return serving;
    }

    /** Notes that nothing needs it any more. */
    public void release(boolean agentAskedToExit, long now) {
        released = now;
        exitAsked = agentAskedToExit ? now : 0;
        alarm(now);
    }

    public boolean wasAskedToExit() {
        return exitAsked != 0;
    }

    /** Notes that the cluster is ending it, or will never start it, while it was still needed. */
    public void lose(long now) {
        release(false, now);
        lost = true;
    }

    /** Whether it was still needed as it ended. */
    public boolean wasWanted() {
        return lost || !isReleased();
    }

    public boolean isReleased() {
        return released != 0;
    }

    /** Notes a sign that it is about to end. */
    public void alarm(long now) {
        alarmed = now;
    }

    /** Whether somebody is waiting for news of it that should come soon. */
    public boolean isEagerlyWatched(long now) {
        return unsent == null && (status == null || now - alarmed < EAGER_MILLIS);
    }

    /** Not before the cluster has been heard, or our cancelling would hide what happened. */
    public boolean isDueForCancelling(long now) {
        return isReleased()
                && status != null
                && seen >= released
                && (!status.isAlive() || now - exitAsked >= EXIT_MILLIS)
                && now - cancelled >= BETWEEN_CANCELS_MILLIS;
    }

    public void cancelling(long now) {
        cancelled = now;
        endedByUs |= status.isAlive();
    }

    /**
     * Takes in the cluster's word.
     *
     * @param listed empty if the cluster does not know the job
     * @return its use of cards that is now to be charged
     */
    public Optional<Charge> observe(Optional<JobStatus> listed, long now) {
        long lastSeen = seen;
        JobStatus before = status;
        JobStatus latest = listed.orElseGet(() -> vanished(before, Math.min(now, lastSeen + UNSEEN_MILLIS)));
        if (before != null && before.state() != JobState.PENDING && latest.state() == JobState.PENDING) {
            // Some sites requeue a job whatever it asked for.
            latest = latest.because(Ending.PREEMPTED, latest.reason());
        }
        // What doomed it says more than how it then ended.
        status = before == null
                        || before.isAlive()
                        || before.ending() == null
                        || before.ending().mayBeOurDoing()
                ? latest
                : latest.because(before.ending(), before.reason());
        id = listed.map(JobStatus::id).orElse(id);
        seen = now;
        long from = Math.max(charged, status.start());
        long to = status.end() == 0 ? now : status.end();
        if (from == 0 || to <= from || !hasEnded() && to - from < BETWEEN_CHARGES_MILLIS) {
            return Optional.empty();
        }
        charged = to;
        return Optional.of(new Charge(from, to, model, new CardTime((to - from) * identity.cards(), 0, 0)))
                .filter(charge -> identity.cards() > 0);
    }

    private JobStatus vanished(JobStatus last, long end) {
        return last == null
                ? new JobStatus(agent(), id, JobState.ENDED, "", "", 0, end, Ending.UNKNOWN)
                : new JobStatus(
                        agent(),
                        id,
                        JobState.ENDED,
                        last.ending() == null ? "" : last.reason(),
                        last.node(),
                        last.start(),
                        last.end() == 0 ? end : last.end(),
                        Objects.requireNonNullElse(last.ending(), Ending.UNKNOWN));
    }

    public boolean hasEnded() {
        return status != null && status.state() == JobState.ENDED;
    }

    /** Why it ended, unless that was because we ended it. */
    public Optional<Ending> mishap() {
        return status().map(JobStatus::ending)
                .filter(ending -> !(endedByUs && ending.mayBeOurDoing()))
                .filter(ending -> !(wasAskedToExit() && (ending == Ending.COMPLETED || ending == Ending.UNKNOWN)));
    }
}
