package io.jenkins.plugins.gpuci.plugin.cmake;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.Launcher;
import hudson.LauncherDecorator;
import hudson.model.Computer;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSettings;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.jobs.LinuxResources;
import io.jenkins.plugins.gpuci.engine.jobs.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Asks for a build's settings, with what only the controller can learn: its container, and its neighbours. */
final class Sizing implements AgentWork.Question {
    private static final long serialVersionUID = 1L;
    private static final long DEADLINE_SECONDS = 180;

    @SuppressWarnings("serial") // The step copies them into a LinkedHashMap.
    private final Map<String, Object> options;

    private boolean inContainer;
    private int builds;

    /** Null where the agent's own process must tell. */
    private Resources resources;

    Sizing(Map<String, Object> options) {
        this.options = options;
    }

    @Override
    public AgentWork.Question prepare(StepContext context) throws IOException, InterruptedException {
        Sizing prepared = new Sizing(options);
        prepared.inContainer = context.get(LauncherDecorator.class) != null;
        prepared.builds = context.get(Computer.class).countBusy();
        if (context.get(Launcher.class).isUnix()) {
            context.get(FilePath.class).mkdirs();
            prepared.resources = new LinuxResources(command -> output(context, command))
                    .read(prepared.inContainer)
                    .orElse(null);
        }
        return prepared;
    }

    @Override
    public Map<String, Object> answer(BuildSite site) throws IOException {
        Resources known = Objects.requireNonNullElseGet(resources, Resources::ofThisProcess);
        return new BuildSettings(options, site).toMap(known.jobsAmong(builds), inContainer);
    }

    private static String output(StepContext context, List<String> command) throws IOException, InterruptedException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        context.get(Launcher.class)
                .launch()
                .cmds(new ArrayList<>(command))
                .envs(context.get(EnvVars.class))
                .pwd(context.get(FilePath.class))
                .stdout(output)
                .stderr(OutputStream.nullOutputStream())
                .quiet(true)
                .start()
                .joinWithTimeout(DEADLINE_SECONDS, TimeUnit.SECONDS, context.get(TaskListener.class));
        return output.toString(StandardCharsets.UTF_8);
    }
}
