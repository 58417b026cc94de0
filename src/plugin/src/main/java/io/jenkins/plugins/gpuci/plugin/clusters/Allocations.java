package io.jenkins.plugins.gpuci.plugin.clusters;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.init.Terminator;
import hudson.model.Computer;
import hudson.model.Label;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.remoting.SingleLaneExecutorService;
import hudson.security.ACL;
import hudson.security.ACLContext;
import hudson.slaves.Cloud;
import io.jenkins.plugins.gpuci.engine.cell.placement.Agent;
import io.jenkins.plugins.gpuci.engine.cluster.Catalogue;
import io.jenkins.plugins.gpuci.engine.cluster.ClusterJob;
import io.jenkins.plugins.gpuci.engine.lease.Allocation;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import io.jenkins.plugins.gpuci.plugin.cells.CellClock;
import io.jenkins.plugins.gpuci.plugin.lease.AgentSource;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.util.Timer;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jenkinsci.plugins.workflow.support.steps.AgentErrorCondition;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Has clusters start an agent for each Pipeline block that the fleet passes over. All changes are made on one thread, in rounds
 * that follow any event, so other threads only read. With no cluster in the settings, a round does nothing.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class Allocations implements AgentSource {
    private static final Logger LOGGER = Logger.getLogger(Allocations.class.getName());
    private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(1);

    /** Longer than Slurm's and Kubernetes's usual 30 s for processes to end. */
    private static final Duration FOR_THE_LAST_WORD = Duration.ofMinutes(1);

    private final Executor lane = new SingleLaneExecutorService(Computer.threadPoolForRemoting);
    private final AtomicBoolean roundIsDue = new AtomicBoolean();
    private final Map<String, ClusterWait> waits = new ConcurrentHashMap<>();
    private final JobKeeper keeper = new JobKeeper(waits);
    private final AllocationsFile file = new AllocationsFile();

    /** Those in the settings, in order, and then those that have left them but still have jobs. */
    private volatile List<ClusterDesk> desks = List.of();

    private volatile List<ClusterJob.SavedJob> unadopted = List.of();
    private volatile boolean running;
    private Future<?> nextRound;

    public static Allocations get() {
        return ExtensionList.lookupSingleton(Allocations.class);
    }

    /** Counts the allocations from before a restart, before any lease or build is looked at. */
    @Initializer(after = InitMilestone.EXTENSIONS_AUGMENTED, before = InitMilestone.SYSTEM_CONFIG_LOADED, fatal = false)
    public static void recall() {
        Allocations allocations = get();
        allocations.unadopted = allocations.file.load();
        allocations.unadopted.forEach(saved -> Leases.get()
                .record(new Allocation(
                        saved.identity().agent(),
                        saved.identity().request(),
                        saved.owner(),
                        saved.identity().cards())));
    }

    /** Once the settings are as they will be, and before builds resume. */
    @Initializer(after = InitMilestone.JOB_CONFIG_ADAPTED, fatal = false)
    public static void start() {
        Allocations allocations = get();
        allocations.followSettings();
        allocations.running = true;
        allocations.change(allocations::adopt);
    }

    /** Executors and agents go before Jenkins does, and their jobs must not be taken for unwanted. */
    @Terminator
    public static void stop() {
        get().running = false;
    }

    /** Follows a request that has just joined the line. */
    public void follow(
            LeaseRequest request, CompletableFuture<?> grant, TaskListener log, @CheckForNull CellClock clock) {
        ClusterWait wait = new ClusterWait(request, grant, log, clock);
        waits.put(request.id(), wait);
        grant.whenComplete((lease, refusal) -> {
            waits.remove(request.id(), wait);
            wait.startClock();
            wake();
        });
        wake();
    }

    /** Whether a block runs, or ran, on a cluster's agent. */
    public boolean serves(String claimId) {
        return servedBy(claimId).isPresent();
    }

    private Optional<JobKeeper.Served> servedBy(String claimId) {
        return jobs().filter(each -> each.job().identity.request().equals(claimId)
                        && each.job().isServing())
                .findFirst()
                .or(() -> Optional.ofNullable(keeper.served.getIfPresent(claimId)));
    }

    /** Completed with what a block is to fail with: how its job ended, where that is the cause. */
    public CompletableFuture<Throwable> explain(String claimId, Throwable failure) {
        JobKeeper.Served served = servedBy(claimId).orElse(null);
        boolean wasAskedFor = failure instanceof FlowInterruptedException stop
                && stop.getCauses().stream().noneMatch(AgentErrorCondition.Retryable.class::isInstance);
        if (served == null || wasAskedFor) {
            return CompletableFuture.completedFuture(failure);
        }
        return served.job()
                .over
                .<Throwable>thenApply(mishap -> mishap.<Throwable>map(
                                ending -> AllocationEnded.failure(ending, served.explain(ending)))
                        .orElse(failure))
                .completeOnTimeout(failure, FOR_THE_LAST_WORD.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The agents that the clusters could start, for placing builds. */
    public List<Agent> examples() {
        return inSettings()
                .flatMap(desk -> desk.catalogue().examples().stream())
                .toList();
    }

    public List<ClusterReport> reports() {
        return desks.stream().map(ClusterReport::of).toList();
    }

    @Override
    public boolean couldStart(@CheckForNull String agents, Need need) {
        return inSettings()
                        .anyMatch(desk -> desk.catalogue().select(agents, need).isPresent())
                && !isACloudsOwn(agents);
    }

    @Override
    public Optional<Obstacle> obstacle(String requestId) {
        return Optional.ofNullable(waits.get(requestId)).map(wait -> wait.obstacle);
    }

    /** Whether a request could go to a cluster now, rather than wait for cards that are busy. */
    boolean hasProspect(String requestId) {
        return Optional.ofNullable(waits.get(requestId)).stream()
                .flatMap(wait -> prospectsOf(wait).stream())
                .anyMatch(prospect -> prospect.desk().trouble().isEmpty());
    }

    /** Work with no card goes to a cluster only if it names that, or has nowhere else to go. */
    List<Ordering.Prospect> prospectsOf(ClusterWait wait) {
        List<Ordering.Prospect> prospects = inSettings()
                .filter(wait::mayAsk)
                .flatMap(desk -> desk
                        .catalogue()
                        .select(wait.agents(), wait.request.need())
                        .filter(choice -> choice.cards() > 0
                                || desk.catalogue().isNamedBy(wait.agents())
                                || !wait.hasPermanentAgent())
                        .map(choice -> new Ordering.Prospect(desk, choice))
                        .stream())
                .toList();
        return prospects.isEmpty() || isACloudsOwn(wait.agents()) ? List.of() : prospects;
    }

    /** Jenkins starts an agent for such a label by itself, and nothing is to be started twice. */
    private static boolean isACloudsOwn(@CheckForNull String agents) {
        Label label = Jenkins.get().getLabel(agents);
        return label == null
                ? Jenkins.get().clouds.stream().anyMatch(cloud -> cloud.canProvision(new Cloud.CloudState(null, 0)))
                : !label.getClouds().isEmpty();
    }

    /** Completed once the jobs of a build that is ending are over. */
    CompletableFuture<Void> buildEnding(String owner) {
        List<ClusterJob> its = jobs().filter(each -> each.owner().equals(owner))
                .map(JobKeeper.Served::job)
                .toList();
        if (!its.isEmpty()) {
            change(() -> its.forEach(keeper::disown));
        }
        return CompletableFuture.allOf(its.stream().map(job -> job.over).toArray(CompletableFuture<?>[]::new));
    }

    /** No build will come back for the jobs of those that ended before a restart. It loads builds. */
    void disownThoseOfEndedBuilds() {
        change(() -> jobs().filter(each -> Optional.<Run<?, ?>>ofNullable(Run.fromExternalizableId(each.owner()))
                        .filter(Run::isBuilding)
                        .isEmpty())
                .forEach(each -> keeper.disown(each.job())));
    }

    /** An agent that submits jobs may be among those that have connected. */
    void agentConnected(String agent) {
        if (Leases.view().allocationOn(agent).isEmpty()) {
            change(() -> desks.forEach(ClusterDesk::retryAtOnce));
        }
        wake();
    }

    /** Has a round made soon. It may be called under any lock. */
    public void wake() {
        boolean isIdle =
                desks.isEmpty() && ClusterConfiguration.get().getClusters().isEmpty();
        if (running && !isIdle && !roundIsDue.getAndSet(true)) {
            onLane(this::round);
        }
    }

    private void change(Runnable change) {
        onLane(change);
        wake();
    }

    private void onLane(Runnable task) {
        lane.execute(() -> {
            try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
                if (running && !Jenkins.get().isTerminating()) {
                    task.run();
                }
            } catch (RuntimeException e) {
                LOGGER.log(Level.WARNING, "Could not keep up with the clusters", e);
            }
        });
    }

    private void round() {
        roundIsDue.set(false);
        long now = System.currentTimeMillis();
        followSettings();
        if (nextRound != null) {
            nextRound.cancel(false);
        }
        Queue.withLock(() -> keeper.tend(desks, now));
        order(now);
        file.keep(jobs().map(each -> each.job().saved(each.owner())).toList());
        desks.forEach(desk -> desk.work(now));
        if (!waits.isEmpty() || desks.stream().anyMatch(ClusterDesk::isAtWork)) {
            nextRound = Timer.get().schedule(this::wake, BETWEEN_ROUNDS.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void order(long now) {
        Map<String, ClusterWait> waiting = Map.copyOf(waits);
        Map<String, List<Ordering.Prospect>> prospects = new HashMap<>();
        waiting.forEach((id, wait) -> {
            List<Ordering.Prospect> found = prospectsOf(wait);
            found.stream()
                    .map(prospect -> prospect.desk().cluster())
                    .max(Comparator.comparingInt(Cluster::getMaxWait))
                    .ifPresentOrElse(
                            patient -> {
                                prospects.put(id, found);
                                wait.endureAsLongAs(patient, now);
                            },
                            () -> withoutProspect(wait));
        });
        if (!prospects.isEmpty() && !Jenkins.get().isQuietingDown()) {
            Leases.get().allocate(new Ordering(waiting, prospects, now));
        }
    }

    private void withoutProspect(ClusterWait wait) {
        wait.startClock();
        List<ClusterDesk> unknown = inSettings()
                .filter(desk -> !desk.isSurveyed() && desk.catalogue().mightMatch(wait.agents()))
                .toList();
        wait.obstacle = unknown.stream()
                .flatMap(
                        desk -> desk.trouble().map(trouble -> Obstacle.clusterInTrouble(desk.name(), trouble)).stream())
                .findFirst()
                .filter(trouble -> !wait.hasPermanentAgent())
                .orElse(null);
        List<Catalogue> known = inSettings()
                .filter(ClusterDesk::isSurveyed)
                .map(ClusterDesk::catalogue)
                .toList();
        if (unknown.isEmpty() && !known.isEmpty() && !isACloudsOwn(wait.agents())) {
            wait.tellOfShortage(known.stream());
        }
    }

    private void followSettings() {
        Map<String, ClusterDesk> earlier = new LinkedHashMap<>();
        desks.forEach(desk -> earlier.put(desk.name(), desk));
        List<ClusterDesk> all = new ArrayList<>();
        for (Cluster cluster : ClusterConfiguration.get().getClusters()) {
            ClusterDesk desk = Objects.requireNonNullElseGet(
                    earlier.remove(cluster.getName()), () -> new ClusterDesk(cluster, this::change, keeper));
            desk.follow(cluster);
            all.add(desk);
        }
        earlier.values().stream().filter(desk -> !desk.jobs.isEmpty()).forEach(all::add);
        desks = List.copyOf(all);
    }

    /** One that another controller made, as that of which this home is a copy, is neither used nor cancelled. */
    private void adopt() {
        for (ClusterJob.SavedJob saved : unadopted) {
            ClusterJob job = new ClusterJob(saved, System.currentTimeMillis());
            Optional<ClusterDesk> desk = desks.stream()
                    .filter(each -> job.agent().startsWith(each.cluster().agentPrefix()))
                    .findFirst();
            if (desk.isPresent()) {
                keeper.inherit(desk.get(), job);

            } else {
                ClusterAgents.remove(job.agent());
                Leases.get().deallocate(job.agent());
            }
        }
        unadopted = List.of();
        file.keep(jobs().map(each -> each.job().saved(each.owner())).toList());
    }

    private Stream<ClusterDesk> inSettings() {
        List<Cluster> clusters = ClusterConfiguration.get().getClusters();
        return desks.stream()
                .filter(desk -> clusters.stream().map(Cluster::getName).anyMatch(desk.name()::equals));
    }

    private Stream<JobKeeper.Served> jobs() {
        return desks.stream().flatMap(desk -> desk.jobs.values().stream()
                .flatMap(job -> Leases.view().allocationOn(job.agent()).stream()
                        .map(allocation -> new JobKeeper.Served(desk, job, allocation.owner()))));
    }
}
