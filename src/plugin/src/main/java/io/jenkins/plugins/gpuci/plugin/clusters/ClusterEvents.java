package io.jenkins.plugins.gpuci.plugin.clusters;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.ExecutorListener;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.ItemListener;
import hudson.model.listeners.RunListener;
import hudson.model.queue.QueueListener;
import hudson.slaves.ComputerListener;
import io.jenkins.plugins.gpuci.plugin.lease.ClaimingContext;
import java.util.concurrent.TimeUnit;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Wakes {@link Allocations} when something may have changed for them. */
@Restricted(NoExternalUse.class)
public final class ClusterEvents {
    /** A build is kept from ending for this long, so that its log can tell how its jobs did. */
    private static final long LAST_WORDS_SECONDS = 10;

    private ClusterEvents() {}

    @Extension
    public static final class PassedOver extends QueueListener {
        @Override
        public void onEnterBlocked(Queue.BlockedItem item) {
            wakeFor(item.task);
        }

        @Override
        public void onEnterBuildable(Queue.BuildableItem item) {
            wakeFor(item.task);
        }
    }

    @Extension
    public static final class BlocksEnding implements ExecutorListener {
        @Override
        public void taskCompleted(Executor executor, Queue.Task task, long millis) {
            wakeFor(task);
        }
    }

    @Extension
    public static final class AgentsConnecting extends ComputerListener {
        @Override
        public void onOnline(Computer computer, TaskListener listener) {
            Allocations.get().agentConnected(computer.getName());
        }
    }

    @Extension
    public static final class BuildsEnding extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, @NonNull TaskListener listener) {
            Allocations.get()
                    .buildEnding(run.getExternalizableId())
                    .completeOnTimeout(null, LAST_WORDS_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }

    @Extension
    public static final class JobsLoaded extends ItemListener {
        @Override
        public void onLoaded() {
            Allocations.get().disownThoseOfEndedBuilds();
        }
    }

    /** An idle cluster is still surveyed, and searched for orphans. */
    @Extension
    public static final class EveryMinute extends PeriodicWork {
        @Override
        public long getRecurrencePeriod() {
            return MIN;
        }

        @Override
        protected void doRun() {
            Allocations.get().wake();
        }
    }

    private static void wakeFor(Queue.Task task) {
        ClaimingContext.of(task).ifPresent(claiming -> Allocations.get().wake());
    }
}
