package io.jenkins.plugins.gpuci.plugin.door;

import hudson.EnvVars;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.TaskListener;
import hudson.remoting.Channel;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Lets an operation run a command through the build's launcher, which only the controller has. */
final class ThroughLauncher implements BuildSite.Commands, Serializable {
    private static final long serialVersionUID = 1L;

    private final StepContext context;

    ThroughLauncher(StepContext context) {
        this.context = context;
    }

    @Override
    public String output(List<String> command) throws IOException, InterruptedException {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        context.get(FilePath.class).mkdirs();
        context.get(Launcher.class)
                .launch()
                .cmds(new ArrayList<>(command))
                .envs(context.get(EnvVars.class))
                .pwd(context.get(FilePath.class))
                .stdout(output)
                .stderr(OutputStream.nullOutputStream())
                .quiet(true)
                .start()
                .joinWithTimeout(DEADLINE.toSeconds(), TimeUnit.SECONDS, context.get(TaskListener.class));
        return output.toString(StandardCharsets.UTF_8);
    }

    /** Exported as a part of the call, so the agent can use it only until that returns. */
    private Object writeReplace() {
        return Channel.currentOrFail().export(BuildSite.Commands.class, this);
    }
}
