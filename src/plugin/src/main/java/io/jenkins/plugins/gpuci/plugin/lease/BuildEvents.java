package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.FreeStyleBuild;
import hudson.model.Item;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.ItemListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.gpuci.engine.lease.Owners;
import java.util.concurrent.TimeUnit;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps leases in step with builds that end without their blocks' knowing, and with jobs that move or go. */
@Restricted(NoExternalUse.class)
public final class BuildEvents {
    /** A build's log is kept open this long for word of the processes that it left. */
    private static final long LAST_WORDS_SECONDS = 3;

    private BuildEvents() {}

    @Extension
    public static final class Builds extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, @NonNull TaskListener listener) {
            if (run instanceof FreeStyleBuild) {
                FreestyleRequests.get().forget(run.getQueueId());
            }
            Leases.get()
                    .endAllOf(run.getExternalizableId()::equals, run.getResult() != Result.SUCCESS, listener)
                    .completeOnTimeout(null, LAST_WORDS_SECONDS, TimeUnit.SECONDS)
                    .join();
        }

        @Override
        public void onDeleted(Run<?, ?> run) {
            Leases.get().endAllOf(run.getExternalizableId()::equals, false, TaskListener.NULL);
        }
    }

    @Extension
    public static final class Jobs extends ItemListener {
        @Override
        public void onDeleted(Item item) {
            Leases.get().endAllOf(owner -> Owners.paths(owner).contains(item.getFullName()), false, TaskListener.NULL);
        }

        @Override
        public void onLocationChanged(Item item, String oldName, String newName) {
            Leases.get().move(oldName, newName);
        }
    }
}
