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
import hudson.remoting.VirtualChannel;
import hudson.slaves.ComputerListener;
import hudson.slaves.OfflineCause;
import jenkins.model.Jenkins;
import jenkins.model.NodeListener;
import jenkins.util.Timer;

/** Keeps the fleet in step with nodes that connect, leave or are configured. */
public final class NodeEvents {
    private NodeEvents() {}

    @Extension
    public static final class Connections extends ComputerListener {
        /** Blocks the connection, so that the labels are there before the first build. */
        @Override
        public void preOnline(Computer computer, Channel channel, FilePath root, TaskListener listener) {
            // A card that is missing after a reconnection was most likely removed on purpose.
            Fleet.get().forget(computer.getName());
            probeAndLog(computer, channel, listener);
        }

        @Override
        public void onOnline(Computer computer, TaskListener listener) {
            // The built-in node has no preOnline.
            if (computer.getNode() instanceof Jenkins) {
                probeAndLog(computer, FilePath.localChannel, listener);
            }
        }

        @Override
        public void onOffline(@NonNull Computer computer, OfflineCause cause) {
            // A quick reconnection can overtake this event.
            if (computer.getChannel() == null && !Jenkins.get().isTerminating()) {
                Fleet.get().disconnected(computer.getName());
            }
        }

        private static void probeAndLog(Computer computer, VirtualChannel channel, TaskListener listener) {
            Prober.get().probe(computer.getName(), channel).join();
            Fleet.get().report(computer.getName()).map(NodeReport::inService).ifPresent(inventory -> {
                listener.getLogger().println("gpu-ci labels: " + String.join(" ", inventory.labels()));
                inventory.problems().forEach(problem -> listener.getLogger().println("gpu-ci: " + problem));
            });
        }
    }

    @Extension
    public static final class Agents extends NodeListener {
        @Override
        protected void onUpdated(@NonNull Node before, @NonNull Node after) {
            Fleet.get().reconsider(before.getNodeName());
            configured(after);
        }

        @Override
        protected void onDeleted(@NonNull Node node) {
            Fleet.get().forget(node.getNodeName());
        }
    }

    /** The built-in node is configured by saving Jenkins itself. */
    @Extension
    public static final class Saves extends SaveableListener {
        @Override
        public void onChange(Saveable saved, XmlFile file) {
            if (saved instanceof Node node && Jenkins.get().getInitLevel() == InitMilestone.COMPLETED) {
                // The saver may hold the lock of Jenkins or of the queue.
                Timer.get().execute(() -> configured(node));
            }
        }
    }

    private static void configured(Node node) {
        Fleet.get().reconsider(node.getNodeName());
        Computer computer = node.toComputer();
        if (computer != null && Fleet.get().report(node.getNodeName()).isEmpty()) {
            Prober.get().probe(computer);
        }
    }
}
