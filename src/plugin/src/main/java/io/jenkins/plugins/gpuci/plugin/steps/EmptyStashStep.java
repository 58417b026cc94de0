package io.jenkins.plugins.gpuci.plugin.steps;

import hudson.EnvVars;
import hudson.Extension;
import hudson.FilePath;
import hudson.Launcher;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.plugin.fleet.RepeatableExecution;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jenkinsci.plugins.workflow.flow.StashManager;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/**
 * Replaces a stash with an empty one. Jenkins cannot delete a single stash, and an artifact manager may delete none. It
 * runs on the controller, since a cell that fails may have no agent.
 */
@Restricted(NoExternalUse.class)
public final class EmptyStashStep extends Step {
    public final String name;

    @DataBoundConstructor
    public EmptyStashStep(String name) {
        this.name = name;
    }

    @Override
    public StepExecution start(StepContext context) {
        return new Execution(context, name);
    }

    private static final class Execution extends RepeatableExecution {
        private static final long serialVersionUID = 1L;

        private final String name;

        Execution(StepContext context, String name) {
            super(context);
            this.name = name;
        }

        @Override
        public boolean start() {
            attempt(this::empty);
            return false;
        }

        @Override
        public void onResume() {
            attempt(this::empty);
        }

        /** Trouble here must not change the cell's result, or hide why it failed. */
        private void empty() throws IOException, InterruptedException {
            try {
                stashNothing(getContext().get(Run.class));
            } catch (IOException | RuntimeException failure) {
                getContext()
                        .get(TaskListener.class)
                        .getLogger()
                        .println(
                                "[gpu-ci] Cannot empty the stash " + name + ": " + failure
                                        + ". It stays unless the artifact manager deletes stashes, as S3's does with deleteStashes.");
            }
            getContext().onSuccess(null);
        }

        private void stashNothing(Run<?, ?> build) throws IOException, InterruptedException {
            // An artifact manager may write beside the folder that it is given.
            Path temporary = Files.createTempDirectory("gpu-ci-stash");
            try {
                FilePath empty = new FilePath(
                        Files.createDirectory(temporary.resolve("empty")).toFile());
                TaskListener quiet = TaskListener.NULL;
                StashManager.stash(
                        build,
                        name,
                        empty,
                        new Launcher.LocalLauncher(quiet),
                        new EnvVars(),
                        quiet,
                        null,
                        null,
                        true,
                        true);
            } finally {
                Folders.delete(temporary);
            }
        }
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super("gpuCiEmptyStash", "Empty a cell's stash", Run.class, TaskListener.class);
        }
    }
}
