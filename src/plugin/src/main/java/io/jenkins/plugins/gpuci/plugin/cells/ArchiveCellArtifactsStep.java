package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.Extension;
import hudson.FilePath;
import hudson.Launcher;
import hudson.Util;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import jenkins.agents.ControllerToAgentFileCallable;
import jenkins.model.Jenkins;
import jenkins.util.BuildListenerAdapter;
import org.apache.tools.ant.types.FileSet;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.StepExecutions;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/**
 * Archives files in a folder named after their cell, and returns whether there were any. Under {@code archiveArtifacts},
 * each cell's files would replace those of the cell before.
 */
@Restricted(NoExternalUse.class)
public final class ArchiveCellArtifactsStep extends Step {
    public final String cell;
    public final String patterns;

    @DataBoundConstructor
    public ArchiveCellArtifactsStep(String cell, String patterns) {
        Jenkins.checkGoodName(cell);
        this.cell = cell;
        this.patterns = patterns;
    }

    @Override
    public StepExecution start(StepContext context) {
        return StepExecutions.synchronousNonBlocking(context, this::archive);
    }

    private boolean archive(StepContext context) throws IOException, InterruptedException {
        FilePath workspace = context.get(FilePath.class);
        Map<String, String> files = workspace.act(new CellFiles(cell, patterns));
        if (!files.isEmpty()) {
            context.get(Run.class)
                    .pickArtifactManager()
                    .archive(
                            workspace,
                            context.get(Launcher.class),
                            BuildListenerAdapter.wrap(context.get(TaskListener.class)),
                            files);
        }
        return !files.isEmpty();
    }

    /** Each file's path in the workspace, by its path among the artifacts. */
    private record CellFiles(String cell, String patterns)
            implements ControllerToAgentFileCallable<Map<String, String>> {
        @Override
        public Map<String, String> invoke(File workspace, VirtualChannel channel) {
            FileSet matching = Util.createFileSet(workspace, patterns);
            Map<String, String> files = new HashMap<>();
            for (String found : matching.getDirectoryScanner().getIncludedFiles()) {
                String path = found.replace(File.separatorChar, '/');
                files.put(cell + "/" + path, path);
            }
            return files;
        }
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super(
                    "archiveCellArtifacts",
                    "Archive a cell's artifacts",
                    Run.class,
                    FilePath.class,
                    Launcher.class,
                    TaskListener.class);
        }
    }
}
