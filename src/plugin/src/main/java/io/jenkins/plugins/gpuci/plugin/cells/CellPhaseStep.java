package io.jenkins.plugins.gpuci.plugin.cells;

import hudson.Extension;
import hudson.Util;
import hudson.model.Run;
import io.jenkins.plugins.gpuci.plugin.pipeline.NamedStepDescriptor;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jenkinsci.plugins.workflow.steps.StepExecutions;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Marks the phase that the enclosing cell is in. Outside a cell it does nothing. */
@Restricted(NoExternalUse.class)
public final class CellPhaseStep extends Step {
    private final String name;

    @DataBoundConstructor
    public CellPhaseStep(String name) {
        this.name = Util.fixNull(name);
    }

    public String getName() {
        return name;
    }

    @Override
    public StepExecution start(StepContext context) {
        String phase = name;
        return StepExecutions.synchronousVoid(context, own -> RunningCell.mark(own, phase));
    }

    @Extension
    public static final class DescriptorImpl extends NamedStepDescriptor {
        public DescriptorImpl() {
            super("cellPhase", "Mark the phase that a cell is in", Run.class);
        }
    }
}
