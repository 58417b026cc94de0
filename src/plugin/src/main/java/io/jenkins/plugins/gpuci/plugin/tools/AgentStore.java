package io.jenkins.plugins.gpuci.plugin.tools;

import hudson.AbortException;
import hudson.FilePath;
import hudson.model.Node;
import hudson.model.TaskListener;
import hudson.remoting.RequestAbortedException;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.net.HttpTransport;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import io.jenkins.plugins.gpuci.plugin.fleet.AgentCalls;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.io.File;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jenkins.agents.ControllerToAgentFileCallable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The toolchains of one node, reached from the controller. Every method blocks on the agent. */
@Restricted(NoExternalUse.class)
public final class AgentStore {
    private static final Duration LIST_DEADLINE = Duration.ofSeconds(5);

    private final String nodeName;
    private final FilePath root;
    private final StoreLocation view;

    /** @param variables the build's, or none */
    AgentStore(Node node, Map<String, String> variables) throws IOException {
        nodeName = node.getDisplayName();
        FilePath found = node.getRootPath();
        if (found == null) {
            throw offline();
        }
        root = found;
        view = StoreLocation.of(node, variables);
    }

    /**
     * What a node's store holds, the toolchain used longest ago first.
     *
     * @throws IOException if the node is offline or takes more than a few seconds
     */
    public static List<StoredToolchain> list(Node node) throws IOException, InterruptedException {
        AgentStore store = new AgentStore(node, Map.of());
        return AgentCalls.within(LIST_DEADLINE, () -> store.call(new ListAll(store.view)));
    }

    Toolchain install(ToolchainRequest request, Hold hold, TaskListener log) throws IOException, InterruptedException {
        ControllerDownloads downloads = new ControllerDownloads(ToolchainConfiguration.get(), request.kind());
        try (downloads) {
            DownloadRelay exported = root.getChannel().export(DownloadRelay.class, downloads);
            return call(new Install(view, request, hold, downloads.agentSettings(), exported, log));
        } catch (GpuCiException e) {
            throw downloads.explain(e);
        }
    }

    String path() throws IOException, InterruptedException {
        return call(new FindStore(view));
    }

    /** The toolchain in a folder, whose name may use the node's variables. */
    Toolchain locate(Kind kind, String home) throws IOException, InterruptedException {
        return call(new Locate(view, kind, home));
    }

    void explain(Toolchain toolchain, List<Card> cards, TaskListener log) throws IOException, InterruptedException {
        call(new Explain(view, toolchain, new ArrayList<>(cards), log));
    }

    /** @return the names that held something here */
    List<String> release(List<String> holds) throws IOException, InterruptedException {
        return call(new ReleaseHolds(view, new ArrayList<>(holds)));
    }

    private <T> T call(ControllerToAgentFileCallable<T> work) throws IOException, InterruptedException {
        try {
            return root.act(work);
        } catch (RequestAbortedException lost) {
            throw offline();
        }
    }

    private AbortException offline() {
        AbortException failure = new AbortException(nodeName + " is offline");
        // By this cause retry(conditions: [agent()]) knows a lost agent.
        failure.initCause(new ClosedChannelException());
        return failure;
    }

    /** An agent buffers its side of the log, so each line is flushed. */
    private static Progress linesOf(TaskListener log) {
        return line -> {
            log.getLogger().println(line);
            log.getLogger().flush();
        };
    }

    private record Install(
            StoreLocation view,
            ToolchainRequest request,
            Hold hold,
            ToolchainSettings settings,
            DownloadRelay downloads,
            TaskListener log)
            implements ControllerToAgentFileCallable<Toolchain> {
        @Override
        public Toolchain invoke(File root, VirtualChannel channel) throws IOException, InterruptedException {
            Transport transport = DownloadRelay.asTransport(downloads, new HttpTransport(settings));
            return new Toolchains(view.host(), view.store(root), settings, linesOf(log), transport)
                    .install(request, hold);
        }

        /** Remoting asks for this, and the exported downloads cannot answer before they are sent. */
        @Override
        public String toString() {
            return "Install " + request;
        }
    }

    private record FindStore(StoreLocation view) implements ControllerToAgentFileCallable<String> {
        @Override
        public String invoke(File root, VirtualChannel channel) {
            return view.store(root).toAbsolutePath().normalize().toString();
        }
    }

    private record Locate(StoreLocation view, Kind kind, String home)
            implements ControllerToAgentFileCallable<Toolchain> {
        @Override
        public Toolchain invoke(File root, VirtualChannel channel) throws IOException {
            Path folder = root.toPath().resolve(view.agentVariables().expand(home));
            if (folder.toString().contains(File.pathSeparator)) {
                throw new GpuCiException(folder + " has a '" + File.pathSeparator
                        + "', so its programs cannot be put on PATH. Give the tool a folder without one.");
            }
            Environment environment = Toolchains.environment(kind, folder, Os.current());
            String version = environment.variables().get(kind.versionVariable());
            return new Toolchain(kind, version, Source.SYSTEM, folder.toString(), List.of(), environment);
        }
    }

    private record Explain(StoreLocation view, Toolchain toolchain, List<Card> cards, TaskListener log)
            implements ControllerToAgentFileCallable<Void> {
        @Override
        public Void invoke(File root, VirtualChannel channel) throws InterruptedException {
            view.offline(root, linesOf(log)).explain(toolchain, cards);
            return null;
        }
    }

    private record ReleaseHolds(StoreLocation view, List<String> names)
            implements ControllerToAgentFileCallable<List<String>> {
        @Override
        public List<String> invoke(File root, VirtualChannel channel) throws IOException, InterruptedException {
            Toolchains store = view.offline(root, Progress.SILENT);
            List<String> released = new ArrayList<>();
            for (String name : names) {
                if (store.release(Hold.named(name))) {
                    released.add(name);
                }
            }
            return released;
        }
    }

    private record ListAll(StoreLocation view) implements ControllerToAgentFileCallable<List<StoredToolchain>> {
        @Override
        public List<StoredToolchain> invoke(File root, VirtualChannel channel)
                throws IOException, InterruptedException {
            return new ArrayList<>(view.offline(root, Progress.SILENT).list());
        }
    }
}
