package io.jenkins.plugins.gpuci.plugin.caches;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.FilePath;
import hudson.model.Node;
import hudson.model.Run;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.cell.cache.OpenCaches;
import io.jenkins.plugins.gpuci.plugin.pipeline.LibraryStepDescriptor;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Runs a block with the caches open. A cell's block also runs at the path that all of its project's branches have. */
@Restricted(NoExternalUse.class)
public final class CachesStep extends Step {
    public final boolean compilers;
    private String cell;
    private String builtIn;

    @DataBoundConstructor
    public CachesStep(boolean compilers) {
        this.compilers = compilers;
    }

    @CheckForNull
    public String getCell() {
        return cell;
    }

    @DataBoundSetter
    public void setCell(@CheckForNull String cell) {
        this.cell = cell;
    }

    @CheckForNull
    public String getBuiltIn() {
        return builtIn;
    }

    /** The workspace in which another agent built what the cell is about to test. */
    @DataBoundSetter
    public void setBuiltIn(@CheckForNull String builtIn) {
        this.builtIn = builtIn;
    }

    @Override
    public StepExecution start(StepContext context) {
        return new CachesExecution(context, compilers, cell, builtIn);
    }

    @Extension
    public static final class DescriptorImpl extends LibraryStepDescriptor {
        public DescriptorImpl() {
            super(OpenCaches.STEP, "Open the caches", FilePath.class, Node.class, Run.class, TaskListener.class);
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return null;
        }
    }
}
