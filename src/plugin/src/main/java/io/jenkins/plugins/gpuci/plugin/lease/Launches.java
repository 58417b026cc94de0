package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.Proc;
import hudson.model.Node;
import io.jenkins.plugins.gpuci.engine.lease.Lease;
import java.io.IOException;
import java.io.Serializable;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.util.Listeners;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The processes that blocks are just now starting. A hard kill does not stop a step that is launching one, which would
 * then appear only after its lease's processes had been looked for.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class Launches {
    private record Launch(String leaseId, CompletableFuture<Void> over) {}

    private final Set<Launch> inFlight = ConcurrentHashMap.newKeySet();

    static Launches get() {
        return ExtensionList.lookupSingleton(Launches.class);
    }

    /** For a lease's block. It refuses to start anything once the lease has ended. */
    public static LauncherDecorator within(String leaseId) {
        return new Gate(leaseId);
    }

    static void announce(Lease lease) {
        Listeners.notify(LeaseListener.class, true, listener -> listener.onLaunching(lease));
    }

    /** To be called once the lease's hand-over has begun, when no more can start. */
    void awaitThoseOf(String leaseId) {
        inFlight.stream().filter(launch -> launch.leaseId().equals(leaseId)).forEach(launch -> launch.over()
                .join());
    }

    private Proc launch(String leaseId, Launcher launcher, Launcher.ProcStarter starter) throws IOException {
        Launch launch = new Launch(leaseId, new CompletableFuture<>());
        inFlight.add(launch);
        try {
            Leases leases = Leases.get();
            Lease lease = leases.require(leaseId);
            if (leases.handOverOf(lease).isPresent()) {
                throw Leases.lost();
            }
            announce(lease);
            return launcher.launch(starter);
        } finally {
            inFlight.remove(launch);
            launch.over().complete(null);
        }
    }

    private static final class Gate extends LauncherDecorator implements Serializable {
        private static final long serialVersionUID = 1L;

        private final String leaseId;

        Gate(String leaseId) {
            this.leaseId = leaseId;
        }

        @NonNull
        @Override
        public Launcher decorate(@NonNull Launcher launcher, @NonNull Node node) {
            return new Launcher.DecoratedLauncher(launcher) {
                @Override
                public Proc launch(ProcStarter starter) throws IOException {
                    return get().launch(leaseId, launcher, starter);
                }
            };
        }
    }
}
