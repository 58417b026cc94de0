package io.jenkins.plugins.gpuci.plugin.door;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.EnvVars;
import hudson.Extension;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Shell;
import io.jenkins.plugins.gpuci.plugin.cells.RunningCell;
import io.jenkins.plugins.gpuci.plugin.pipeline.ForwardingContext;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jenkinsci.plugins.workflow.steps.MissingContextVariableException;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.durable_task.DurableTaskStep;
import org.jenkinsci.plugins.workflow.steps.durable_task.PowershellScriptStep;
import org.jenkinsci.plugins.workflow.steps.durable_task.ShellStep;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/**
 * Runs one program through Pipeline's own {@code sh} or {@code powershell}. It takes the place of the {@code withEnv} and
 * {@code dir} blocks around them, each of which costs a controller four flow nodes.
 */
@Restricted(NoExternalUse.class)
public final class RunCommandStep extends Step {
    public final Map<?, ?> command;

    /**
     * @param command the fields of an {@link Invocation}, of which only {@code words} is needed; {@code returnStatus} and
     *     {@code returnStdout}; and the order for an operation to perform {@code beforeKill}
     */
    @DataBoundConstructor
    public RunCommandStep(Map<?, ?> command) {
        this.command = command;
    }

    @Override
    public StepExecution start(StepContext context) throws Exception {
        RunningCell.mark(context, (String) command.get("phase"));
        DurableTaskStep shell = context.get(Launcher.class).isUnix()
                ? new ShellStep(Shell.SH.script(words(command)))
                : new PowershellScriptStep(Shell.POWERSHELL.script(words(command)));
        shell.setEncoding("UTF-8");
        shell.setLabel(Objects.toString(command.get("label"), null));
        shell.setReturnStatus(Boolean.TRUE.equals(command.get("returnStatus")));
        shell.setReturnStdout(Boolean.TRUE.equals(command.get("returnStdout")));
        return shell.start(new CommandContext(context, new HashMap<>(command)));
    }

    private static List<String> words(Map<?, ?> command) {
        return Values.items(command.get("words")).stream().map(String::valueOf).toList();
    }

    private static final class CommandContext extends ForwardingContext {
        private static final long serialVersionUID = 1L;

        private final StepContext delegate;
        private final HashMap<?, ?> command;

        CommandContext(StepContext delegate, HashMap<?, ?> command) {
            this.delegate = delegate;
            this.command = command;
        }

        @Override
        protected StepContext delegate() {
            return delegate;
        }

        @Override
        public <T> T get(Class<T> key) throws IOException, InterruptedException {
            T value = delegate.get(key);
            if (value instanceof FilePath current
                    && command.get("directory") instanceof String folder
                    && !folder.isEmpty()) {
                return key.cast(new FilePath(current, folder));
            }
            if (value instanceof EnvVars outer && command.get("variables") instanceof Map<?, ?> own) {
                EnvVars variables = new EnvVars(outer);
                own.forEach((name, text) -> variables.override(name.toString(), text.toString()));
                return key.cast(variables);
            }
            return value instanceof Launcher launcher && command.get("beforeKill") instanceof Map<?, ?> order
                    ? key.cast(performingBeforeKill(launcher, order))
                    : value;
        }

        private Launcher performingBeforeKill(Launcher launcher, Map<?, ?> order) {
            return new Launcher.DecoratedLauncher(launcher) {
                @Override
                public void kill(Map<String, String> variables) throws IOException, InterruptedException {
                    try {
                        AgentWork.perform(delegate, order);
                    } catch (IOException | MissingContextVariableException undone) {
                        getListener()
                                .getLogger()
                                .println("[gpu-ci] Cannot keep what the command has written: " + undone);
                    } finally {
                        super.kill(variables);
                    }
                }
            };
        }
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super("gpuCiRun", "Run a program", FilePath.class, EnvVars.class, Launcher.class, TaskListener.class);
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return arguments.get("command") instanceof Map<?, ?> command ? String.join(" ", words(command)) : null;
        }
    }
}
