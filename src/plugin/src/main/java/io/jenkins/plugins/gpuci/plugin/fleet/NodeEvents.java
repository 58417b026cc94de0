package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.FilePath;
import hudson.XmlFile;
import hudson.init.InitMilestone;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Saveable;
import hudson.model.TaskListener;
import hudson.model.listeners.SaveableListener;
import hudson.remoting.Channel;
import hudson.slaves.ComputerListener;
import hudson.slaves.OfflineCause;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import jenkins.model.NodeListener;
import jenkins.util.Timer;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Keeps the fleet in step with nodes that connect, leave or are configured. */
@Restricted(NoExternalUse.class)
public final class NodeEvents {
    private static final Logger LOGGER = Logger.getLogger(NodeEvents.class.getName());

    /** How long a slow or hung driver on the controller's own machine may delay its start. */
    private static final long BUILT_IN_WAIT_SECONDS = 3;

    private NodeEvents() {}

    @Extension
    public static final class Connections extends ComputerListener {
        /** Blocks the connection, so that the labels are there before the first build. */
        @Override
        public void preOnline(Computer computer, Channel channel, FilePath root, TaskListener listener) {
            try {
                Fleet.get().disconnected(computer.getName());
                Prober.get().probe(computer.getName(), channel).join();
                log(computer, listener);
            } catch (RuntimeException e) {
                // Jenkins would refuse the agent.
                LOGGER.log(Level.WARNING, e, () -> "Could not look for the GPUs of " + computer.getDisplayName());
            }
        }

        @Override
        public void onOnline(Computer computer, TaskListener listener) {
            // The built-in node has no preOnline.
            if (computer.getNode() instanceof Jenkins) {
                Prober.get()
                        .probe(computer)
                        .completeOnTimeout(null, BUILT_IN_WAIT_SECONDS, TimeUnit.SECONDS)
                        .join();
                log(computer, listener);
            } else {
                // The fleet's listeners are told again, since only now can they reach the agent.
                configured(computer.getName());
            }
        }

        @Override
        public void onOffline(@NonNull Computer computer, OfflineCause cause) {
            // A quick reconnection can overtake this event.
            if (computer.getChannel() == null && !Jenkins.get().isTerminating()) {
                Fleet.get().disconnected(computer.getName());
            }
        }

        private static void log(Computer computer, TaskListener listener) {
            Fleet.get().report(computer.getName()).map(NodeReport::inService).ifPresent(inventory -> {
                listener.getLogger().println("gpu-ci labels: " + String.join(" ", inventory.labels()));
                inventory.problems().forEach(problem -> listener.getLogger().println("gpu-ci: " + problem));
            });
        }
    }

    /** These events, and saves, may come under the lock of the queue, so their work is done on another thread. */
    @Extension
    public static final class NodeChanges extends NodeListener {
        @Override
        protected void onUpdated(@NonNull Node before, @NonNull Node after) {
            String name = after.getNodeName();
            if (!before.getNodeName().equals(name)) {
                Fleet.get().remove(before.getNodeName()).ifPresent(report -> Timer.get()
                        .execute(() -> Fleet.get().inherit(name, report)));
            } else if (before != after) {
                // One that was edited in place is saved too, and seen then.
                Timer.get().execute(() -> configured(name));
            }
        }

        @Override
        protected void onDeleted(@NonNull Node node) {
            Fleet.get().remove(node.getNodeName());
        }
    }

    /** The built-in node is configured by saving Jenkins itself. */
    @Extension
    public static final class Saves extends SaveableListener {
        @Override
        public void onChange(Saveable saved, XmlFile file) {
            if (saved instanceof Node node && Jenkins.get().getInitLevel() == InitMilestone.COMPLETED) {
                Timer.get().execute(() -> configured(node.getNodeName()));
            }
        }
    }

    static void allConfigured() {
        Fleet.get().reconsiderAll();
        Fleet.nodes().forEach(node -> probeIfUnheard(node.getNodeName()));
    }

    private static void configured(String node) {
        Fleet.get().reconsider(node);
        probeIfUnheard(node);
    }

    private static void probeIfUnheard(String name) {
        if (Fleet.get().report(name).filter(NodeReport::connected).isEmpty()) {
            Optional.ofNullable(Fleet.node(name)).map(Node::toComputer).ifPresent(Prober.get()::probe);
        }
    }
}
