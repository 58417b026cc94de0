package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.PeriodicWork;
import hudson.remoting.Channel;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.card.inventory.Inventory;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import jenkins.util.SystemProperties;
import jenkins.util.Timer;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Probes nodes in the background, one probe to a node at a time. */
@Extension
@Restricted(NoExternalUse.class)
public final class Prober {
    private static final Logger LOGGER = Logger.getLogger(Prober.class.getName());

    /** Beyond the probe's own deadline, for loading classes over a slow link. */
    private static final Duration CHANNEL_ALLOWANCE = Duration.ofSeconds(30);

    /** @param next shared by all who ask meanwhile, since what they want to know happened after this one began */
    private record RunningProbe(VirtualChannel channel, CompletableFuture<Void> next) {}

    private final Map<String, RunningProbe> running = new HashMap<>();

    public static Prober get() {
        return ExtensionList.lookupSingleton(Prober.class);
    }

    /** Completes when the fleet has the result, or within the deadline that there is none. Never exceptionally. */
    public CompletableFuture<Void> probe(Computer computer) {
        VirtualChannel channel = computer.getChannel();
        return channel == null ? CompletableFuture.completedFuture(null) : probe(computer.getName(), channel);
    }

    public synchronized boolean isProbing(String node) {
        return running.containsKey(node);
    }

    synchronized CompletableFuture<Void> probe(String node, VirtualChannel channel) {
        RunningProbe current = running.get(node);
        CompletableFuture<Void> done;
        if (current != null && current.channel() == channel) {
            done = Objects.requireNonNullElseGet(current.next(), CompletableFuture::new);
            running.put(node, new RunningProbe(channel, done));
        } else {
            done = new CompletableFuture<>();
            start(node, channel, done);
        }
        return done.copy().completeOnTimeout(null, patience().toMillis(), TimeUnit.MILLISECONDS);
    }

    private void start(String node, VirtualChannel channel, CompletableFuture<Void> done) {
        running.put(node, new RunningProbe(channel, null));
        Computer.threadPoolForRemoting.execute(() -> {
            try {
                run(node, channel);
            } finally {
                finished(node, channel);
                done.complete(null);
            }
        });
    }

    private synchronized void finished(String node, VirtualChannel channel) {
        RunningProbe current = running.get(node);
        if (current != null && current.channel() == channel) {
            running.remove(node);
            if (current.next() != null) {
                start(node, channel, current.next());
            }
        }
    }

    private static void run(String name, VirtualChannel channel) {
        Node node = Fleet.node(name);
        if (node == null || !DetectionConfiguration.covers(node)) {
            return;
        }
        // The call itself is waited out, so that no second one is sent to an agent that is stuck in the kernel.
        Future<?> overdue = Timer.get()
                .schedule(
                        () -> Fleet.get().probeFailed(name, "The agent does not answer the probe"),
                        patience().toMillis(),
                        TimeUnit.MILLISECONDS);
        try {
            Inventory found =
                    channel.call(new ProbeCall(ConfiguredVariables.of(node).values(), deadline()));
            if (isOpen(channel)) {
                Fleet.get().probed(name, found);
            }
        } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
            if (isOpen(channel)) {
                LOGGER.log(Level.WARNING, e, () -> "The GPU probe of " + node.getDisplayName() + " failed");
                Fleet.get().probeFailed(name, "The probe failed: " + e);
            }
        } finally {
            overdue.cancel(false);
        }
    }

    private static boolean isOpen(VirtualChannel channel) {
        return Jenkins.getInstanceOrNull() != null
                && !(channel instanceof Channel remote && remote.isClosingOrClosed());
    }

    private static Duration deadline() {
        return Duration.ofSeconds(SystemProperties.getLong(
                Prober.class.getName() + ".deadlineSeconds", Probe.DEFAULT_DEADLINE.toSeconds()));
    }

    private static Duration patience() {
        return deadline().plus(CHANNEL_ALLOWANCE);
    }

    @Extension
    public static final class PeriodicProbe extends PeriodicWork {
        @Override
        public long getRecurrencePeriod() {
            return MIN;
        }

        @Override
        protected void doRun() {
            for (Computer computer : Jenkins.get().getComputers()) {
                get().probe(computer);
            }
        }
    }
}
