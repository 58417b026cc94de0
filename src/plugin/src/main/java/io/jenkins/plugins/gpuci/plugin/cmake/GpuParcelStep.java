package io.jenkins.plugins.gpuci.plugin.cmake;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.parcel.ParcelTask;
import java.io.IOException;
import java.util.Map;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

/** Packs a built workspace for the agent that tests it, or unpacks it there. */
@Restricted(NoExternalUse.class)
public final class GpuParcelStep extends Step {
    private final String task;
    private final String name;
    private String build;

    @DataBoundConstructor
    public GpuParcelStep(String task, String name) {
        this.task = task;
        this.name = name;
    }

    public String getTask() {
        return task;
    }

    public String getName() {
        return name;
    }

    @CheckForNull
    public String getBuild() {
        return build;
    }

    @DataBoundSetter
    public void setBuild(@CheckForNull String build) {
        this.build = Util.fixEmpty(build);
    }

    @Override
    public StepExecution start(StepContext context) {
        return new AgentWork(context, new Carrying(task, name, build));
    }

    private static final class Carrying implements AgentWork.Question {
        private static final long serialVersionUID = 1L;

        private final String task;
        private final String name;
        private final String build;

        Carrying(String task, String name, String build) {
            this.task = task;
            this.name = name;
            this.build = build;
        }

        @Override
        public Map<String, Object> answer(BuildSite site) throws IOException {
            return new ParcelTask(task, name, build).perform(site);
        }
    }

    @Extension
    public static final class DescriptorImpl extends AgentStepDescriptor {
        public DescriptorImpl() {
            super("gpuParcel", "Carry a build to the agent that tests it");
        }
    }
}
