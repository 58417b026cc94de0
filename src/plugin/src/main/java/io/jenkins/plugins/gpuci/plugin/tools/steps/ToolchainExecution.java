package io.jenkins.plugins.gpuci.plugin.tools.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.EnvVars;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.toolchain.ExecLine;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.container.EnclosingContainer;
import io.jenkins.plugins.gpuci.plugin.fleet.RepeatableExecution;
import io.jenkins.plugins.gpuci.plugin.tools.BuildHolds;
import io.jenkins.plugins.gpuci.plugin.tools.RequestForm;
import io.jenkins.plugins.gpuci.plugin.tools.ToolchainUser;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.usage.UsedToolchain;
import java.io.IOException;
import java.util.UUID;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Installs in the background, then runs the block. An install that a restart cut short is simply begun again. */
final class ToolchainExecution extends RepeatableExecution {
    private static final long serialVersionUID = 1L;

    private final Kind kind;
    private final String version;
    private final String components;
    private final String architectures;
    private final String hostCompiler;
    private final String purpose = UUID.randomUUID().toString();
    private volatile boolean blockStarted;

    ToolchainExecution(
            StepContext context,
            Kind kind,
            String version,
            @CheckForNull String components,
            @CheckForNull String architectures,
            @CheckForNull String hostCompiler) {
        super(context);
        this.kind = kind;
        this.version = version;
        this.components = components;
        this.architectures = architectures;
        this.hostCompiler = hostCompiler;
    }

    @Override
    public boolean start() {
        attempt(this::installAndStartBlock);
        return false;
    }

    @Override
    public void onResume() {
        if (!blockStarted) {
            attempt(this::installAndStartBlock);
        }
    }

    private void installAndStartBlock() throws IOException, InterruptedException {
        StepContext context = getContext();
        Node node = context.get(Node.class);
        EnvVars enclosing = context.get(EnvVars.class);
        ToolchainUser user =
                new ToolchainUser(context.get(Run.class), node, enclosing, context.get(TaskListener.class));
        SettingChecks.Reader<ToolchainRequest> request = () ->
                RequestForm.request(kind, version, components, architectures).withHostCompiler(hostCompiler);
        Toolchain toolchain = user.install(request, purpose);
        Object[] blockContext = new EnclosingContainer(context, toolchain).blockContext();
        user.announce(toolchain);
        RunningCell.addToolchains(context, UsedToolchain.partsOf(toolchain, node.getNodeName()));
        ExecLine line = new ExecLine(
                request.read(), toolchain, ToolchainConfiguration.get().resolve(kind));
        context.get(TaskListener.class).getLogger().println(line.announcement());
        context.newBodyInvoker()
                .withContexts(blockContext)
                .withCallback(new HoldForBlock(node.getNodeName()))
                .start();
    }

    private final class HoldForBlock extends BodyExecutionCallback.TailCall {
        private static final long serialVersionUID = 1L;

        private final String node;

        HoldForBlock(String node) {
            this.node = node;
        }

        /** Set here, on the Pipeline's thread, so that it is saved together with the block. */
        @Override
        public void onStart(StepContext context) {
            blockStarted = true;
        }

        @Override
        protected void finished(StepContext context) throws IOException, InterruptedException {
            BuildHolds.release(context.get(Run.class), node, purpose);
        }
    }
}
