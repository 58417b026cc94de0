package io.jenkins.plugins.gpuci.plugin.door;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.AbortException;
import hudson.EnvVars;
import hudson.FilePath;
import hudson.LauncherDecorator;
import hudson.Util;
import hudson.model.Computer;
import hudson.model.TaskListener;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.door.Operations;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.plugin.fleet.RepeatableExecution;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jenkins.agents.ControllerToAgentFileCallable;
import org.jenkinsci.plugins.workflow.steps.MissingContextVariableException;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Performs an operation on the build's agent. Work that a restart cut short is simply done again. */
@Restricted(NoExternalUse.class)
public final class AgentWork extends RepeatableExecution {
    private static final long serialVersionUID = 1L;

    /** Saved as data, so that no program names a class of the engine's. */
    private final HashMap<?, ?> order;

    AgentWork(StepContext context, Map<?, ?> order) {
        super(context);
        this.order = new HashMap<>(order);
    }

    @Override
    public boolean start() {
        attempt(this::ask);
        return false;
    }

    @Override
    public void onResume() {
        attempt(this::ask);
    }

    private void ask() throws Exception {
        getContext().onSuccess(perform(getContext(), order));
    }

    static Object perform(StepContext context, Map<?, ?> order)
            throws IOException, InterruptedException, MissingContextVariableException {
        return perform(context, context.get(FilePath.class), (Operation.OnAgent) Operations.bind(order));
    }

    /** Answers with plain data. */
    public static Object perform(StepContext context, @CheckForNull FilePath directory, Operation.OnAgent operation)
            throws IOException, InterruptedException, MissingContextVariableException {
        Computer agent = context.get(Computer.class);
        if (directory == null || agent == null) {
            // So it is after a crash, too, if the agent is not back. retry takes this for a lost agent.
            throw new MissingContextVariableException(FilePath.class, null);
        }
        BuildSite.Commands decorated =
                context.get(LauncherDecorator.class) == null ? null : new ThroughLauncher(context);
        Performed answer = directory.act(
                new Performance(operation, new HashMap<>(context.get(EnvVars.class)), decorated, agent.countBusy()));
        PrintStream log = context.get(TaskListener.class).getLogger();
        answer.notes().forEach(note -> log.println("[gpu-ci] " + note));
        return answer.value();
    }

    private record Performed(Object value, List<String> notes) implements Serializable {}

    /** @param decorated null if the agent may start the build's commands by itself */
    private record Performance(
            Operation.OnAgent operation, Map<String, String> variables, BuildSite.Commands decorated, int builds)
            implements ControllerToAgentFileCallable<Performed> {
        @Override
        public Performed invoke(File directory, VirtualChannel channel) throws IOException, InterruptedException {
            Host host = Host.of(variables);
            List<String> notes = new ArrayList<>();
            BuildSite site = new BuildSite(
                    directory.toPath().toAbsolutePath().normalize(),
                    host,
                    decorated == null ? BuildSite.Commands.of(host) : decorated,
                    patterns -> matching(directory, Util.replaceMacro(patterns, variables)),
                    builds,
                    notes::add,
                    false);
            try {
                return new Performed(Fields.asData(operation.perform(site)), notes);
            } catch (GpuCiException refusal) {
                throw new AbortException(refusal.getMessage());
            }
        }

        private static List<Path> matching(File directory, String patterns) {
            return Stream.of(Util.createFileSet(directory, patterns)
                            .getDirectoryScanner()
                            .getIncludedFiles())
                    .map(directory.toPath()::resolve)
                    .toList();
        }
    }
}
