package io.jenkins.plugins.gpuci.plugin.clusters;

import hudson.model.Computer;
import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cluster.Catalogue;
import io.jenkins.plugins.gpuci.engine.cluster.ClusterJob;
import io.jenkins.plugins.gpuci.engine.cluster.JobRefused;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import io.jenkins.plugins.gpuci.engine.cluster.NodeKind;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import io.jenkins.plugins.gpuci.engine.lease.history.Charge;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/**
 * All dealings with one cluster, one call at a time. Only the thread of {@link Allocations} changes it: each call is made on
 * another, and its result is handed back. How often the cluster is asked does not depend on how many wait.
 */
final class ClusterDesk {
    private static final Logger LOGGER = Logger.getLogger(ClusterDesk.class.getName());
    private static final Duration EAGERLY = Duration.ofSeconds(2);
    private static final Duration USUALLY = Duration.ofSeconds(10);
    private static final Duration RARELY = Duration.ofMinutes(5);

    /** Told of the cluster's answers. */
    interface Follower {
        void submitted(ClusterDesk desk, ClusterJob job, Order order);

        void notSubmitted(ClusterDesk desk, ClusterJob job, Exception failure);

        void charge(ClusterJob job, Charge charge);

        /** @param lastWords those of its agent, if that never connected */
        void ended(ClusterDesk desk, ClusterJob job, String lastWords);
    }

    private record Listing(List<JobStatus> jobs, Map<String, String> lastWords) {}

    /** By agent. */
    final Map<String, ClusterJob> jobs = new ConcurrentHashMap<>();

    /** What the latest agent found wrong with the store's locks, or null. */
    volatile String storeProblem;

    private final Executor results;
    private final Follower follower;
    private volatile Cluster cluster;
    private volatile Cluster.Offering offering;
    private volatile Catalogue catalogue;
    private volatile String trouble;
    private List<JobStatus> orphans = List.of();
    private boolean orphansCancelled;
    private boolean calling;
    private long surveyed;
    private long listed;
    private long notBefore;
    private long placeNotBefore;

    ClusterDesk(Cluster cluster, Executor results, Follower follower) {
        this.results = results;
        this.follower = follower;
        follow(cluster);
    }

    /** Until the cluster has been surveyed, builds are placed by what was declared. */
    void follow(Cluster settings) {
        if (settings != cluster) {
            cluster = settings;
            offering = null;
            trouble = null;
            retryAtOnce();
            catalogue = catalogueOf(catalogue != null ? catalogue.kinds() : declaredKinds());
        }
    }

    /** For when what the cluster is reached through may have come back. */
    void retryAtOnce() {
        notBefore = 0;
    }

    String name() {
        return cluster.getName();
    }

    Cluster cluster() {
        return cluster;
    }

    Catalogue catalogue() {
        return catalogue;
    }

    boolean isSurveyed() {
        return offering != null;
    }

    /** Why its last call failed. */
    Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    List<String> problems() {
        return Stream.of(
                        trouble().map(why -> "It cannot be reached: " + why).stream(),
                        Stream.ofNullable(offering).flatMap(known -> known.problems().stream()),
                        Stream.ofNullable(storeProblem))
                .flatMap(Function.identity())
                .toList();
    }

    /** Such as {@code Slurm job 12}. */
    String title(ClusterJob job) {
        return job.id().map(id -> cluster.noun() + " " + id).orElse("a " + cluster.noun());
    }

    boolean isAtWork() {
        return calling || !jobs.isEmpty() || !orphans.isEmpty() || trouble != null;
    }

    /** Makes the most pressing call, unless one is under way. */
    void work(long now) {
        if (calling || now < notBefore) {
            return;
        }
        Optional<ClusterJob> unsent = jobs.values().stream()
                .filter(job -> job.unsent().isPresent())
                .min(Comparator.comparingLong(job -> job.identity.asked()));
        List<ClusterJob> due = jobs.values().stream()
                .filter(job -> job.isDueForCancelling(now))
                .toList();
        if (now - listed >= (trouble == null ? listingPeriod(now).toMillis() : 0)) {
            list(now);
        } else if (!due.isEmpty() || !orphans.isEmpty() && !orphansCancelled) {
            cancel(due, now);
        } else if (offering == null || now - surveyed >= RARELY.toMillis()) {
            survey(now);
        } else if (now >= placeNotBefore) {
            unsent.ifPresent(this::place);
        }
    }

    private Duration listingPeriod(long now) {
        if (jobs.values().stream().anyMatch(job -> job.isEagerlyWatched(now))) {
            return EAGERLY;
        }
        return jobs.values().stream().allMatch(job -> job.unsent().isPresent()) && orphans.isEmpty() ? RARELY : USUALLY;
    }

    private void survey(long now) {
        Cluster asked = cluster;
        surveyed = now;
        call(
                asked::survey,
                found -> {
                    if (asked == cluster) {
                        offering = found;
                        catalogue = catalogueOf(found.kinds());
                    }
                },
                this::troubled);
    }

    private void place(ClusterJob job) {
        Order order = job.unsent().orElseThrow();
        Cluster.Offering from = offering;
        job.sending();
        call(
                () -> from.place(order),
                id -> {
                    job.submittedAs(id);
                    follower.submitted(this, job, order);
                },
                failure -> {
                    // The cause may be this job's alone. If it is not, the next listing fails too.
                    if (!(failure instanceof JobRefused)) {
                        placeNotBefore = System.currentTimeMillis() + EAGERLY.toMillis();
                    }
                    follower.notSubmitted(this, job, failure);
                });
    }

    private void cancel(List<ClusterJob> due, long now) {
        due.forEach(job -> job.cancelling(now));
        orphansCancelled = true;
        List<JobStatus> doomed = Stream.concat(due.stream().flatMap(job -> job.status().stream()), orphans.stream())
                .toList();
        call(
                () -> {
                    cluster.cancel(doomed);
                    return doomed;
                },
                done -> {},
                this::troubled);
    }

    private void list(long now) {
        listed = now;
        Set<String> unconnected = jobs.values().stream()
                .filter(job -> !job.isServing() && job.id().isPresent())
                .map(ClusterJob::agent)
                .collect(Collectors.toSet());
        call(
                () -> {
                    List<JobStatus> found = cluster.list();
                    Map<String, String> lastWords = new HashMap<>();
                    for (JobStatus status : found) {
                        if (unconnected.contains(status.agent()) && status.state() == JobState.ENDED) {
                            lastWords.put(status.agent(), cluster.lastWords(status.agent()));
                        }
                    }
                    return new Listing(found, lastWords);
                },
                listing -> takeIn(listing, now),
                this::troubled);
    }

    private void takeIn(Listing listing, long asOf) {
        Map<String, JobStatus> byAgent = new HashMap<>();
        listing.jobs().forEach(status -> byAgent.put(status.agent(), status));
        for (ClusterJob job : jobs.values()) {
            if (job.unsent().isEmpty()) {
                job.observe(Optional.ofNullable(byAgent.get(job.agent())), asOf)
                        .ifPresent(charge -> follower.charge(job, charge));
            }
            if (job.hasEnded()) {
                follower.ended(this, job, listing.lastWords().getOrDefault(job.agent(), ""));
            }
        }
        String prefix = cluster.agentPrefix();
        Predicate<String> isOrphan = agent -> agent.startsWith(prefix) && !jobs.containsKey(agent);
        List<JobStatus> left = listing.jobs().stream()
                .filter(status -> isOrphan.test(status.agent()) && status.state() != JobState.ENDED)
                .toList();
        orphans.stream()
                .map(JobStatus::agent)
                .filter(agent -> left.stream().map(JobStatus::agent).noneMatch(agent::equals))
                .forEach(this::cleanUp);
        orphans = left;
        orphansCancelled = false;
        Jenkins.get().getNodes().stream()
                .map(Node::getNodeName)
                .filter(isOrphan)
                .forEach(ClusterAgents::remove);
    }

    /** Beside the other calls, since a workspace may be large. */
    void cleanUp(String agent) {
        Computer.threadPoolForRemoting.execute(() -> {
            try {
                cluster.cleanUp(agent);
            } catch (IOException | InterruptedException e) {
                LOGGER.log(Level.WARNING, e, () -> "Could not remove what " + agent + " left in " + name());
            }
        });
    }

    static String wordsOf(Exception failure) {
        LOGGER.log(
                failure instanceof RuntimeException ? Level.WARNING : Level.FINE,
                "A call to a cluster failed",
                failure);
        return ReportLimits.text(failure instanceof GpuCiException ? failure.getMessage() : failure.toString());
    }

    private void troubled(Exception failure) {
        trouble = wordsOf(failure);
        notBefore = System.currentTimeMillis() + USUALLY.toMillis();
    }

    private <T> void call(Callable<T> call, Consumer<T> onAnswer, Consumer<Exception> onFailure) {
        calling = true;
        Computer.threadPoolForRemoting.execute(() -> {
            Runnable result = resultOf(call, onAnswer, onFailure);
            results.execute(() -> {
                calling = false;
                trouble = null;
                result.run();
            });
        });
    }

    private static <T> Runnable resultOf(Callable<T> call, Consumer<T> onAnswer, Consumer<Exception> onFailure) {
        try {
            T answer = call.call();
            return () -> onAnswer.accept(answer);
        } catch (Exception e) {
            return () -> onFailure.accept(e);
        } catch (LinkageError incompatiblePlugin) {
            return () -> onFailure.accept(new IllegalStateException(incompatiblePlugin));
        }
    }

    private Catalogue catalogueOf(List<NodeKind> kinds) {
        return new Catalogue(name(), cluster.labelSet(), kinds);
    }

    private List<NodeKind> declaredKinds() {
        return SettingChecks.require(cluster::declaredCards).entrySet().stream()
                .map(card -> new NodeKind(card.getKey(), card.getValue(), NodeKind.USUAL_MOST_PER_NODE, 0))
                .toList();
    }
}
