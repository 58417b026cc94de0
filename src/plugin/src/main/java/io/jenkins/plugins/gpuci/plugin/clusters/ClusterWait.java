package io.jenkins.plugins.gpuci.plugin.clusters;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.model.Computer;
import hudson.model.Result;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cluster.Catalogue;
import io.jenkins.plugins.gpuci.engine.cluster.ClusterJob;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import io.jenkins.plugins.gpuci.plugin.cells.CellClock;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.lease.AllowedNodes;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;

/** A block's wait in the queue, and how clusters have failed it so far. Only the thread of {@link Allocations} changes it. */
final class ClusterWait {
    private static final int MOST_TRIES = 3;
    private static final Duration BETWEEN_SUBMISSIONS = Duration.ofSeconds(20);

    /** For the agent to start, and for a cell that has timed out to publish what it has. */
    private static final Duration BEYOND_THE_TIMEOUT = Duration.ofMinutes(5);

    /** As it joined the line. Its job may have moved since. */
    final LeaseRequest request;

    final Set<String> avoided = new HashSet<>();

    /** Null if no cluster has to do with its wait. */
    volatile Obstacle obstacle;

    private final Future<?> grant;
    private final TaskListener log;

    @CheckForNull
    private final CellClock clock;

    private final Map<String, Integer> failures = new ConcurrentHashMap<>();
    private ClusterJob lastFailed;
    private long notBefore;
    private boolean toldOfShortage;

    ClusterWait(LeaseRequest request, CompletableFuture<?> grant, TaskListener log, @CheckForNull CellClock clock) {
        this.request = request;
        this.grant = grant;
        this.log = log;
        this.clock = clock;
    }

    @CheckForNull
    String agents() {
        return ((AllowedNodes) request.placement()).label();
    }

    boolean isOver() {
        return grant.isDone();
    }

    void say(String line) {
        log.getLogger().println("[gpu-ci] " + line);
    }

    /** Puts the wait under a cluster's limit, and no longer under its cell's. */
    synchronized void endureAsLongAs(Cluster cluster, long now) {
        if (clock != null && !isOver()) {
            clock.stopFor(request.id(), request.since());
        }
        if (now - request.since() >= TimeUnit.MINUTES.toMillis(cluster.getMaxWait())) {
            Exception tooLong = new FlowInterruptedException(Result.ABORTED, false, new NoAgentInTime(cluster));
            Computer.threadPoolForRemoting.execute(() -> Leases.get().refuse(request.id(), tooLong));
        }
    }

    synchronized void startClock() {
        if (clock != null) {
            clock.goOnAfter(request.id());
        }
    }

    @CheckForNull
    Duration timeLimit() {
        return clock == null
                ? null
                : clock.left().plusSeconds(30).truncatedTo(ChronoUnit.MINUTES).plus(BEYOND_THE_TIMEOUT);
    }

    boolean mayAsk(ClusterDesk desk) {
        return failures.getOrDefault(desk.name(), 0) < MOST_TRIES;
    }

    boolean isPausing(long now) {
        return now < notBefore;
    }

    /** After a failure that passes, so that others get their turns too. */
    void pause(long now) {
        notBefore = now + BETWEEN_SUBMISSIONS.toMillis();
    }

    /** @return whether that cluster is to be asked again */
    boolean failedIn(ClusterDesk desk, ClusterJob job, boolean forGood) {
        lastFailed = job;
        failures.merge(desk.name(), forGood ? MOST_TRIES : 1, Integer::sum);
        return mayAsk(desk);
    }

    /** An agent may connect and fail before the cluster has said where it runs. */
    void noteEndOf(ClusterJob job) {
        if (job == lastFailed) {
            job.status().map(JobStatus::node).filter(node -> !node.isEmpty()).ifPresent(avoided::add);
        }
    }

    /** Whether some node that is not a cluster's would do, even if it is offline. */
    boolean hasPermanentAgent() {
        return Fleet.nodes().stream()
                .filter(node ->
                        node.getNumExecutors() > 0 && request.placement().allows(node.getNodeName()))
                .anyMatch(node -> request.need().count() == 0
                        || Fleet.get()
                                .report(node.getNodeName())
                                .map(report -> report.machineOn(node).couldMeet(request.need()))
                                .orElse(true));
    }

    /** A cell has been told already, as it was placed. */
    void tellOfShortage(Stream<Catalogue> clusters) {
        if (!toldOfShortage && !request.cell() && !request.leasesLater() && !hasPermanentAgent()) {
            say("No agent or cluster has " + request.need() + ": "
                    + clusters.map(Catalogue::toString).collect(Collectors.joining("; "))
                    + ". Such a build waits until one does.");
        }
        toldOfShortage = true;
    }
}
