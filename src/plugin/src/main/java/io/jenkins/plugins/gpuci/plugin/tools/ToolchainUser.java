package io.jenkins.plugins.gpuci.plugin.tools;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.AbortException;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.plugin.fleet.Fleet;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import io.jenkins.plugins.gpuci.plugin.usage.BuildUsage;
import io.jenkins.plugins.gpuci.plugin.usage.UsedToolchain;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A build on a node, in need of toolchains. What the engine refuses becomes a one-line {@link AbortException}. */
@Restricted(NoExternalUse.class)
public final class ToolchainUser {
    private final @CheckForNull Run<?, ?> build;
    private final String node;
    private final AgentStore store;
    private final TaskListener log;

    /**
     * @param build null when a tool is asked for outside any build
     * @param variables the build's, or none for the agent's
     */
    public ToolchainUser(@CheckForNull Run<?, ?> build, Node node, Map<String, String> variables, TaskListener log)
            throws IOException {
        this.build = build;
        this.node = node.getNodeName();
        this.store = new AgentStore(node, variables);
        this.log = log;
    }

    /** Finds or installs a toolchain, and holds it until the build ends or releases it for this purpose. */
    public Toolchain install(SettingChecks.Reader<ToolchainRequest> request, String purpose)
            throws IOException, InterruptedException {
        StrandedHolds.get().releaseThoseIn(store);
        try {
            return store.install(
                    request.read(), build == null ? Hold.NONE : BuildHolds.take(build, node, purpose), log);
        } catch (GpuCiException e) {
            throw new AbortException(e.getMessage());
        }
    }

    public String storePath() throws IOException, InterruptedException {
        return store.path();
    }

    public Toolchain locate(Kind kind, String home) throws IOException, InterruptedException {
        try {
            return store.locate(kind, home);
        } catch (GpuCiException e) {
            throw new AbortException(e.getMessage());
        }
    }

    /** Names the toolchain in the log and on the build's page, and warns of what will keep it from working. */
    public void announce(Toolchain toolchain) throws IOException, InterruptedException {
        toolchain.announcement().forEach(log.getLogger()::println);
        if (build != null) {
            UsedToolchain.partsOf(toolchain, node).forEach(BuildUsage.of(build)::addToolchain);
        }
        List<Card> cards = Fleet.get()
                .report(node)
                .map(report -> report.inService().cards())
                .orElse(List.of());
        store.explain(toolchain, cards, log);
    }

    /** For tools, which Declarative asks for twice in every stage. */
    public void announceOnce(Toolchain toolchain) throws IOException, InterruptedException {
        if (build != null
                && !BuildUsage.of(build).getToolchains().containsAll(UsedToolchain.partsOf(toolchain, node))) {
            announce(toolchain);
        }
    }
}
