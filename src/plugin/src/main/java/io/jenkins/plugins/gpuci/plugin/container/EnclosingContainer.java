package io.jenkins.plugins.gpuci.plugin.container;

import hudson.AbortException;
import hudson.EnvVars;
import hudson.FilePath;
import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cell.container.UnaskedCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ChosenCompiler;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jenkinsci.plugins.workflow.steps.BodyInvoker;
import org.jenkinsci.plugins.workflow.steps.EnvironmentExpander;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Makes a toolchain reach a block's commands, also where {@code agent { docker }} or {@code container()} sends them
 * into a container. Both do that with a {@link LauncherDecorator}, so under any decorator a command is asked what it sees.
 */
@Restricted(NoExternalUse.class)
public record EnclosingContainer(StepContext context, Toolchain toolchain) {
    private static final long DEADLINE_SECONDS = 180;
    private static final String REMEDY = "Put the toolchain's step outside, and start the container within it by"
            + " inGpuContainer('IMAGE') { }, which mounts it.";

    /** What to add to the block's context. Fails if its commands would not find the toolchain. */
    public Object[] blockContext() throws IOException, InterruptedException {
        EnvVars variables = new EnvVars(context.get(EnvVars.class));
        if (!mayExist()) {
            return new Object[] {setting(toolchain.environment().overrides(variables))};
        }
        requireVisible(variables);
        variables.put("PATH", pathOfCommands(variables));
        Map<String, String> overrides = toolchain.environment().overrides(variables);
        ChosenCompiler compiler = toolchain.hostCompiler();
        if (compiler != null && !isVisible(compiler.cxx(), variables)) {
            overrides.putAll(UnaskedCompiler.withdrawal(overrides));
        }
        variables.overrideAll(overrides);
        String path = variables.get("PATH");
        LauncherDecorator outer = context.get(LauncherDecorator.class);
        return pathOfCommands(variables).equals(path)
                ? new Object[] {setting(overrides)}
                : new Object[] {setting(overrides), BodyInvoker.mergeLauncherDecorators(outer, new ForcedPath(path))};
    }

    /** For a tool, which can only set variables. Fails if they would not lead commands to the toolchain. */
    public void requireReachedByVariables() throws IOException, InterruptedException {
        if (mayExist()) {
            EnvVars variables = new EnvVars(context.get(EnvVars.class));
            requireVisible(variables);
            variables.overrideAll(toolchain.environment().overrides(variables));
            List<String> programs = toolchain.environment().paths().getOrDefault("PATH", List.of());
            if (!List.of(pathOfCommands(variables).split(":")).containsAll(programs)) {
                throw new AbortException("This block's container keeps its own PATH, so a tool cannot put " + toolchain
                        + " on it. Use the step withCuda, withRocm or withOpenCl in place of tools { }.");
            }
        }
    }

    private boolean mayExist() throws IOException, InterruptedException {
        return context.get(LauncherDecorator.class) != null
                && context.get(Launcher.class).isUnix();
    }

    private EnvironmentExpander setting(Map<String, String> overrides) throws IOException, InterruptedException {
        return EnvironmentExpander.merge(
                context.get(EnvironmentExpander.class), EnvironmentExpander.constant(overrides));
    }

    private void requireVisible(EnvVars variables) throws IOException, InterruptedException {
        Environment environment = toolchain.environment();
        List<String> needed = new ArrayList<>(environment.paths().get(Environment.HOMES));
        // CUDA's runtime images have the folder of an administrator's toolkit, without its compiler.
        Optional.ofNullable(environment.variables().get("CUDACXX")).ifPresent(needed::add);
        for (String path : needed) {
            if (!isVisible(path, variables)) {
                throw new AbortException(toolchain + " is on the agent, but this block runs in a container that has no "
                        + path + ". " + REMEDY + " In a pod, mount the store at the same path.");
            }
        }
    }

    private boolean isVisible(String path, EnvVars variables) throws IOException, InterruptedException {
        return output(variables, "test", "-e", ForcedPath.unexpanded(path)).isPresent();
    }

    /** Not by {@code printenv}, which some builds of BusyBox lack. */
    private String pathOfCommands(EnvVars variables) throws IOException, InterruptedException {
        return output(variables, "env").stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith("PATH="))
                .map(line -> line.substring("PATH=".length()))
                .findFirst()
                .orElseThrow(() -> new AbortException("The PATH of this block's container cannot be read. " + REMEDY));
    }

    /** Empty if the command fails. */
    private Optional<String> output(EnvVars variables, String... command) throws IOException, InterruptedException {
        FilePath directory = context.get(FilePath.class);
        directory.mkdirs();
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        TaskListener log = context.get(TaskListener.class);
        int status = context.get(Launcher.class)
                .launch()
                .cmds(new ArrayList<>(List.of(command)))
                .envs(variables)
                .pwd(directory)
                .stdout(output)
                .stderr(log.getLogger())
                .quiet(true)
                .start()
                .joinWithTimeout(DEADLINE_SECONDS, TimeUnit.SECONDS, log);
        return status == 0 ? Optional.of(output.toString(StandardCharsets.UTF_8)) : Optional.empty();
    }
}
