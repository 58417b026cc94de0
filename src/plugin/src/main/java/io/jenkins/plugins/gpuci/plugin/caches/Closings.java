package io.jenkins.plugins.gpuci.plugin.caches;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.model.Computer;
import hudson.model.TaskListener;
import hudson.remoting.VirtualChannel;
import hudson.slaves.ComputerListener;
import io.jenkins.plugins.gpuci.engine.cell.cache.CloseCaches;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.agents.ControllerToAgentCallable;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Closes a block's caches on its agent, at once or when that comes back. Its settings there may hold a password. */
@Extension
@Restricted(NoExternalUse.class)
public final class Closings extends ComputerListener {
    private static final Logger LOGGER = Logger.getLogger(Closings.class.getName());
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    /** Weak, since most lost agents are removed for good. */
    private static final Map<Computer, List<Close>> OWED = new WeakHashMap<>();

    /** Never fails a build. Returns the lines for its log. */
    static List<String> close(String node, @CheckForNull String block, @CheckForNull LentWorkspace workspace)
            throws InterruptedException {
        Computer agent = Jenkins.get().getComputer(node);
        if (agent == null) {
            return List.of();
        }
        try {
            return on(agent, new Close(block, workspace, true));
        } catch (IOException e) {
            LOGGER.log(Level.FINE, e, () -> "The caches on " + node + " are left open until it connects again");
            synchronized (OWED) {
                OWED.computeIfAbsent(agent, any -> new ArrayList<>()).add(new Close(block, workspace, false));
            }
            return List.of();
        }
    }

    @Override
    public void onOnline(Computer agent, TaskListener log) throws IOException, InterruptedException {
        List<Close> owed;
        synchronized (OWED) {
            owed = Objects.requireNonNullElse(OWED.remove(agent), List.of());
        }
        for (Close close : owed) {
            on(agent, close);
        }
    }

    private static List<String> on(Computer agent, Close close) throws IOException, InterruptedException {
        VirtualChannel channel = agent.getChannel();
        if (channel == null) {
            throw new ClosedChannelException();
        }
        return AgentCalls.within(DEADLINE, () -> channel.call(close));
    }

    /** @param inTime whether the block still has the job's workspace */
    private record Close(@CheckForNull String block, @CheckForNull LentWorkspace workspace, boolean inTime)
            implements ControllerToAgentCallable<List<String>, IOException> {
        @Override
        public List<String> call() throws IOException {
            try {
                return block == null ? new ArrayList<>() : CloseCaches.in(Path.of(block));
            } finally {
                if (workspace != null) {
                    workspace.giveBack(inTime);
                }
            }
        }
    }
}
