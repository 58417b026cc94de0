package io.jenkins.plugins.gpuci.plugin.clusters;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.cluster.ClusterJob;
import io.jenkins.plugins.gpuci.engine.cluster.Ending;
import io.jenkins.plugins.gpuci.engine.cluster.JobRefused;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus;
import io.jenkins.plugins.gpuci.engine.cluster.JobStatus.JobState;
import io.jenkins.plugins.gpuci.engine.cluster.Order;
import io.jenkins.plugins.gpuci.engine.lease.Enclosure;
import io.jenkins.plugins.gpuci.engine.lease.LeaseRequest;
import io.jenkins.plugins.gpuci.engine.lease.Obstacle;
import io.jenkins.plugins.gpuci.engine.lease.history.Charge;
import io.jenkins.plugins.gpuci.plugin.lease.AllowedNodes;
import io.jenkins.plugins.gpuci.plugin.lease.ClaimingContext;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import io.jenkins.plugins.gpuci.plugin.lease.WaitReasons;
import io.jenkins.plugins.gpuci.plugin.usage.fleet.FleetHistory;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.durabletask.executors.ContinuedTask;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/**
 * Keeps each job in step with its request. It goes by how things stand, and not by events, so that no way of ending a block or
 * a controller can leave a job behind: one that has neither a waiting request nor a busy executor is released.
 */
final class JobKeeper implements ClusterDesk.Follower {
    /** For an agent to connect once its job runs, and for builds to resume once Jenkins has started. */
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** For an agent that is online to be given its request. */
    private static final Duration TO_BEGIN = Duration.ofSeconds(20);

    /** For a lease's last readings, after its block. */
    private static final Duration TO_HAND_OVER = Duration.ofSeconds(10);

    /** Since when some state of a job has lasted. */
    private record Spell(String agent, String state) {}

    /** A job that a block has run in, or is running in. */
    record Served(ClusterDesk desk, ClusterJob job, String owner) {
        String explain(Ending ending) {
            JobStatus status = job.status().orElseThrow();
            return "In " + desk.name() + ", " + desk.title(job)
                    + (status.node().isEmpty() ? "" : " on " + status.node()) + " " + ending
                    + (status.reason().isEmpty() ? "" : " (" + status.reason() + ")");
        }
    }

    /** By request. A block may take a while to fail after its job has gone. */
    final Cache<String, Served> served =
            CacheBuilder.newBuilder().expireAfterAccess(Duration.ofHours(1)).build();

    private final Map<String, ClusterWait> waits;

    /** The agents from before this start whose builds have yet to be seen. */
    private final Set<String> inherited = new HashSet<>();

    private Map<Spell, Long> spells = new HashMap<>();
    private Map<Spell, Long> earlierSpells = Map.of();
    private long now;

    JobKeeper(Map<String, ClusterWait> waits) {
        this.waits = waits;
    }

    void inherit(ClusterDesk desk, ClusterJob job) {
        desk.jobs.put(job.agent(), job);
        inherited.add(job.agent());
    }

    /** Under the queue's lock, so that no request is between its item and its executor. */
    void tend(Collection<ClusterDesk> desks, long time) {
        now = time;
        earlierSpells = spells;
        spells = new HashMap<>();
        Map<String, Queue.Item> queued = new HashMap<>();
        try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
            for (Queue.Item item : Queue.getInstance().getItems()) {
                ClaimingContext.of(item.task)
                        .ifPresent(context -> queued.put(context.claim().id(), item));
            }
        }
        desks.forEach(
                desk -> desk.jobs.values().forEach(job -> tend(desk, job, queued.containsKey(job.identity.request()))));
        // A block that resumes would wait five minutes for an agent that is known to be gone.
        queued.forEach((request, item) -> Optional.ofNullable(served.getIfPresent(request))
                .filter(lost -> lost.job().hasEnded() && item.task instanceof ContinuedTask task && task.isContinued())
                .ifPresent(lost -> Queue.getInstance().cancel(item)));
    }

    private void tend(ClusterDesk desk, ClusterJob job, boolean isQueued) {
        Optional<ClusterWait> wait = waitOf(job);
        if (job.isServing() && wait.isEmpty()) {
            served.put(job.identity.request(), new Served(desk, job, ownerOf(job)));
        }
        if (job.isReleased()) {
            // It may have started before it could be cancelled, as while the cluster was out of reach.
            if (!job.wasWanted() && !job.wasAskedToExit() && ClusterAgents.askToExit(job.agent())) {
                job.release(true, now);
            }
            return;
        }
        if (job.status().filter(status -> !status.isAlive()).isPresent()) {
            // Its block, if any, ends with its node. Why is told once the cluster has had its last word.
            job.lose(now);
            ClusterAgents.remove(job.agent());
        } else if (wait.isPresent()) {
            inherited.remove(job.agent());
            tendAwaited(desk, job, wait.get());
        } else if (job.isServing() && (isQueued || ClusterAgents.isBusy(job.agent()))) {
            inherited.remove(job.agent());
            if (ClusterAgents.online(job.agent()).isEmpty() && !hasLasted(job, "offline", Duration.ofMillis(1))) {
                job.alarm(now);
            }
        } else if (!mayBeClaimed(job) && !isHandingOver(job)) {
            release(desk, job);
        }
    }

    private void tendAwaited(ClusterDesk desk, ClusterJob job, ClusterWait wait) {
        Computer agent = ClusterAgents.online(job.agent()).orElse(null);
        Node node = agent == null ? null : agent.getNode();
        if (node != null) {
            wait.obstacle = null;
            ClusterAgents.fault(node, job, wait)
                    .or(() -> sendTo(agent, desk, job, wait))
                    .ifPresent(fault -> abandon(desk, job, wait, fault));
        } else if (job.isHeldUp()
                && waitsOnItself(desk, wait)
                && hasLasted(job, "nested", desk.cluster().timeToGrow())) {
            release(desk, job);
            failed(
                    desk,
                    job,
                    wait,
                    "Asked for " + wait.request.need()
                            + " inside a block that holds such cards, and would wait on itself: " + desk.name()
                            + " has too few others; ask for all the cards at once",
                    true);
        } else if (job.isPending()) {
            wait.obstacle = desk.trouble()
                    .map(trouble -> Obstacle.clusterInTrouble(desk.name(), trouble))
                    .or(() -> job.status()
                            .map(status -> Obstacle.queuedIn(desk.name(), desk.title(job), status.reason())))
                    .orElse(Obstacle.asking(desk.name()));
            desk.jobs.values().stream()
                    .filter(other -> other.isHeldUp() && other.identity.outranks(job.identity))
                    .findFirst()
                    .ifPresent(other -> {
                        wait.say("Withdrawing " + desk.title(job) + ", so that a build of priority "
                                + other.identity.priority() + " goes first");
                        release(desk, job);
                    });
        } else {
            wait.obstacle = Obstacle.startingIn(desk.name(), desk.title(job));
            boolean isPreparing = job.status()
                    .filter(status -> status.state() == JobState.PENDING)
                    .isPresent();
            if (!isPreparing && hasLasted(job, "unconnected", PATIENCE)) {
                abandon(
                        desk,
                        job,
                        wait,
                        "its agent did not connect to Jenkins in " + PATIENCE.toMinutes()
                                + " min. Check that the cluster's nodes can reach Jenkins's URL");
            }
        }
    }

    private static boolean waitsOnItself(ClusterDesk desk, ClusterWait wait) {
        List<Card> held = wait.request.enclosure().executors().stream()
                .map(Enclosure.Executor::node)
                .filter(desk.jobs::containsKey)
                .flatMap(agent -> ClusterAgents.cardsOf(agent).stream())
                .toList();
        return desk.catalogue()
                .select(wait.agents(), wait.request.need())
                .filter(choice -> choice.isBlockedBy(held))
                .isPresent();
    }

    /** @return why it has not been taken up, if that has lasted */
    private Optional<String> sendTo(Computer agent, ClusterDesk desk, ClusterJob job, ClusterWait wait) {
        AllowedNodes there = new AllowedNodes(wait.agents(), job.agent());
        LeaseRequest request = Leases.view().request(wait.request.id()).orElse(null);
        if (request != null
                && !request.placement().equals(there)
                && Leases.get().redirect(request.id(), there)) {
            List<Card> cards = ClusterAgents.cardsOf(job.agent());
            job.serve(cards);
            desk.catalogue().surpriseAmong(cards, job.identity.kinds()).ifPresent(wait::say);
            ClusterAgents.checkStore(agent).thenAccept(problem -> {
                desk.storeProblem = problem.orElse(null);
                problem.ifPresent(wait::say);
            });
        }
        return request != null && hasLasted(job, "idle", TO_BEGIN)
                ? Optional.of("its agent did not take the build. "
                        + WaitReasons.of(request).obstacle().why())
                : Optional.empty();
    }

    private boolean mayBeClaimed(ClusterJob job) {
        return inherited.contains(job.agent()) && !hasLasted(job, "unclaimed", PATIENCE);
    }

    private boolean isHandingOver(ClusterJob job) {
        return ClusterAgents.online(job.agent()).isPresent()
                && Leases.view().leases().stream()
                        .anyMatch(lease -> lease.node().equals(job.agent()))
                && !hasLasted(job, "handing over", TO_HAND_OVER);
    }

    /** A spell that is not asked about in a round is over. */
    private boolean hasLasted(ClusterJob job, String state, Duration time) {
        Spell spell = new Spell(job.agent(), state);
        long since = earlierSpells.getOrDefault(spell, now);
        spells.put(spell, since);
        return now - since >= time.toMillis();
    }

    /** For a build that is over. */
    void disown(ClusterJob job) {
        inherited.remove(job.agent());
    }

    private void abandon(ClusterDesk desk, ClusterJob job, ClusterWait wait, String fault) {
        release(desk, job);
        failed(desk, job, wait, "In " + desk.name() + ", " + desk.title(job) + " is of no use: " + fault, false);
    }

    private void release(ClusterDesk desk, ClusterJob job) {
        if (job.unsent().isPresent()) {
            forget(desk, job);
        } else {
            job.release(ClusterAgents.askToExit(job.agent()), now);
            sendBack(job);
        }
    }

    /** Lets a request that is still in line go anywhere again. */
    private void sendBack(ClusterJob job) {
        waitOf(job).ifPresent(wait -> {
            job.unserve();
            if (!wait.isPausing(now)) {
                wait.obstacle = Obstacle.asking(job.identity.cluster());
            }
            Leases.get().redirect(wait.request.id(), new AllowedNodes(wait.agents()));
        });
    }

    /** Drops a job that no cluster has. */
    void forget(ClusterDesk desk, ClusterJob job) {
        desk.jobs.remove(job.agent());
        inherited.remove(job.agent());
        ClusterAgents.remove(job.agent());
        Leases.get().deallocate(job.agent());
        job.over.complete(job.mishap());
    }

    @Override
    public void submitted(ClusterDesk desk, ClusterJob job, Order order) {
        waitOf(job)
                .ifPresent(
                        wait -> wait.say("Asked " + desk.name() + " for " + order.choice() + ": " + desk.title(job)));
    }

    /** The cluster may have the job all the same, so it counts until a listing has shown otherwise. */
    @Override
    public void notSubmitted(ClusterDesk desk, ClusterJob job, Exception failure) {
        long time = System.currentTimeMillis();
        job.release(false, time);
        waitOf(job).ifPresent(wait -> {
            if (failure instanceof JobRefused) {
                failed(desk, job, wait, desk.name() + " refuses to start an agent: " + failure.getMessage(), true);
            } else {
                wait.obstacle = Obstacle.putOffBy(desk.name(), ClusterDesk.wordsOf(failure));
                wait.pause(time);
            }
        });
    }

    @Override
    public void charge(ClusterJob job, Charge charge) {
        FleetHistory.get().add(ownerOf(job), List.of(charge));
    }

    @Override
    public void ended(ClusterDesk desk, ClusterJob job, String lastWords) {
        Served past = new Served(desk, job, ownerOf(job));
        Optional<ClusterWait> wait = waitOf(job);
        if (wait.isPresent() && job.wasWanted()) {
            Ending ending = job.status().orElseThrow().ending();
            String words = past.explain(ending) + (lastWords.isEmpty() ? "" : ". Its last words:\n" + lastWords);
            if (ending == Ending.PREEMPTED) {
                wait.get().say(words);
            } else {
                failed(desk, job, wait.get(), words, !ending.isWorthRetrying());
            }
        } else if (wait.isEmpty() && job.isServing()) {
            served.put(job.identity.request(), past);
            job.mishap().ifPresent(ending -> tellBuild(past.owner(), past.explain(ending)));
        }
        wait.ifPresent(waiting -> waiting.noteEndOf(job));
        Queue.withLock(() -> sendBack(job));
        forget(desk, job);
        desk.cleanUp(job.agent());
    }

    /** The request fails only once nothing else could serve it. */
    private void failed(ClusterDesk desk, ClusterJob job, ClusterWait wait, String words, boolean forGood) {
        if (wait.failedIn(desk, job, forGood)
                || wait.hasPermanentAgent()
                || !Allocations.get().prospectsOf(wait).isEmpty()) {
            wait.say(words);
        } else {
            Leases.get().refuse(wait.request.id(), new GpuCiException(words));
        }
    }

    /** Its block may have gone on, as after a test that was killed for its memory. */
    private static void tellBuild(String owner, String words) {
        if (Run.fromExternalizableId(owner) instanceof WorkflowRun build && build.isLogUpdated()) {
            try {
                build.asFlowExecutionOwner().getListener().getLogger().println("[gpu-ci] " + words);
            } catch (IOException logIsClosed) {
                Logger.getLogger(JobKeeper.class.getName()).log(Level.FINE, words, logIsClosed);
            }
        }
    }

    private Optional<ClusterWait> waitOf(ClusterJob job) {
        return Optional.ofNullable(waits.get(job.identity.request())).filter(wait -> !wait.isOver());
    }

    static String ownerOf(ClusterJob job) {
        return Leases.view().allocationOn(job.agent()).orElseThrow().owner();
    }
}
