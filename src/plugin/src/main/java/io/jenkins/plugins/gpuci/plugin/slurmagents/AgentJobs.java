package io.jenkins.plugins.gpuci.plugin.slurmagents;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.FilePath;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import hudson.model.TaskListener;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import hudson.remoting.Channel;
import hudson.remoting.SingleLaneExecutorService;
import hudson.slaves.ComputerListener;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.gpuci.plugin.fleet.DetectionConfiguration;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.lease.Leases;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.plugins.durabletask.executors.ContinuedTask;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Follows each agent's job: it takes no build near its end, and its blocks fail as soon as it is over. */
@Extension(ordinal = 1)
@Restricted(NoExternalUse.class)
public final class AgentJobs extends ComputerListener {
    private static final Logger LOGGER = Logger.getLogger(AgentJobs.class.getName());

    private final Map<String, AgentJob> byNode = new ConcurrentHashMap<>();
    private final Executor lane = new SingleLaneExecutorService(Computer.threadPoolForRemoting);

    private static AgentJobs get() {
        return ExtensionList.lookupSingleton(AgentJobs.class);
    }

    /** Before it is probed and online, or the blocks of an earlier job would go on in this one. */
    @Override
    public void preOnline(Computer computer, Channel channel, FilePath root, TaskListener listener)
            throws InterruptedException {
        String node = computer.getName();
        boolean isProbed = Optional.ofNullable(computer.getNode())
                .filter(DetectionConfiguration::covers)
                .isPresent();
        if (!isProbed || Leases.view().allocationOn(node).isPresent()) {
            return;
        }
        try {
            AgentJob now = AgentJob.watch(channel).orElse(null);
            Optional.ofNullable(now == null ? byNode.remove(node) : byNode.put(node, now))
                    .flatMap(before -> before.endingGiven(now))
                    .ifPresent(ending -> new LostAgent(node, ending).endAll());
        } catch (IOException e) {
            // Jenkins would refuse the agent.
            LOGGER.log(Level.WARNING, e, () -> "Could not ask " + node + " for its Slurm job");
        }
    }

    @Override
    public void onOnline(Computer computer, TaskListener listener) {
        reviewAfterChangeOf(computer);
    }

    @Override
    public void onOffline(@NonNull Computer computer, OfflineCause cause) {
        reviewAfterChangeOf(computer);
    }

    private void reviewAfterChangeOf(Computer computer) {
        if (byNode.containsKey(computer.getName())) {
            review();
        }
    }

    private void review() {
        lane.execute(() -> {
            endThoseOver();
            StaleLeases.end();
        });
    }

    private void endThoseOver() {
        byNode.forEach((node, job) -> {
            if (!job.isConnected() && LostAgent.isOffline(node)) {
                job.ending().filter(ending -> byNode.remove(node, job)).ifPresent(ending -> new LostAgent(node, ending)
                        .endAll());
            }
            if (Fleet.node(node) == null) {
                byNode.remove(node, job);
            }
        });
    }

    /** For the jobs that were killed before their agents could speak. */
    @Extension
    public static final class Sweep extends PeriodicWork {
        @Override
        public long getRecurrencePeriod() {
            return TimeUnit.SECONDS.toMillis(5);
        }

        @Override
        protected void doRun() {
            get().review();
        }
    }

    @Extension
    public static final class NoLateStart extends QueueTaskDispatcher {
        @Override
        public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
            AgentJob job = get().byNode.get(node.getNodeName());
            if (job == null || !job.isEnding() || item.task instanceof ContinuedTask task && task.isContinued()) {
                return null;
            }
            return new CauseOfBlockage() {
                @Override
                public String getShortDescription() {
                    return node.getDisplayName() + " is in " + job + ", which is about to end";
                }
            };
        }
    }
}
