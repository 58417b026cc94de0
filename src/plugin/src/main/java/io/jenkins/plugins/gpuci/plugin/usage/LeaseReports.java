package io.jenkins.plugins.gpuci.plugin.usage;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.gpuci.engine.card.sampling.LeaseActivity;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells a build's log and record what each of its leases did. It runs after the listener that ends a build's leases. */
@Extension(ordinal = -1)
@Restricted(NoExternalUse.class)
public final class LeaseReports extends RunListener<Run<?, ?>> {
    private static final long LAST_WORDS_SECONDS = 5;

    private final Map<CompletableFuture<Void>, String> owed = new ConcurrentHashMap<>();

    static LeaseReports get() {
        return ExtensionList.lookupSingleton(LeaseReports.class);
    }

    void deliver(Lease lease, CompletableFuture<LeaseActivity> activity, TaskListener log) {
        owe(lease, activity.thenAcceptAsync(measured -> report(lease, measured, log), Computer.threadPoolForRemoting));
    }

    /** Keeps the build's log open for a line that is on its way. */
    void owe(Lease lease, CompletableFuture<Void> delivery) {
        owed.put(delivery, lease.owner());
        delivery.whenComplete((result, failure) -> owed.remove(delivery));
    }

    /** Jenkins closes the log and saves the build once this returns. */
    @Override
    public void onCompleted(Run<?, ?> run, @NonNull TaskListener listener) {
        CompletableFuture.allOf(owed.entrySet().stream()
                        .filter(entry -> entry.getValue().equals(run.getExternalizableId()))
                        .map(Map.Entry::getKey)
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, LAST_WORDS_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private static void report(Lease lease, LeaseActivity activity, TaskListener log) {
        activity.report().forEach(log.getLogger()::println);
        Run<?, ?> run = Run.fromExternalizableId(lease.owner());
        if (run != null && run.isLogUpdated()) {
            BuildUsage.of(run).addLease(new UsedLease(lease, activity));
        }
    }
}
