package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.util.Objects;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.jenkinsci.plugins.pipeline.modeldefinition.agent.DeclarativeAgentDescriptor;
import org.jenkinsci.plugins.pipeline.modeldefinition.agent.RetryableDeclarativeAgent;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.StaplerRequest2;

/** Declarative's {@code agent { gpu { } }}, which {@code GpuAgentScript.groovy} runs as {@code gpuNode}. */
@SuppressWarnings("unchecked") // Declarative's own getDescriptor() returns a raw type.
@Restricted(NoExternalUse.class)
public final class GpuAgent extends RetryableDeclarativeAgent<GpuAgent> {
    private static final long serialVersionUID = 1L;

    private String label;
    private int count = 1;
    private int timeout;
    private String customWorkspace;

    @DataBoundConstructor
    public GpuAgent() {}

    @CheckForNull
    public String getLabel() {
        return label;
    }

    @DataBoundSetter
    public void setLabel(@CheckForNull String label) {
        this.label = Util.fixEmptyAndTrim(label);
    }

    public int getCount() {
        return count;
    }

    @DataBoundSetter
    public void setCount(int count) {
        this.count = count;
    }

    public int getTimeout() {
        return timeout;
    }

    @DataBoundSetter
    public void setTimeout(int minutes) {
        this.timeout = minutes;
    }

    @CheckForNull
    public String getCustomWorkspace() {
        return customWorkspace;
    }

    @DataBoundSetter
    public void setCustomWorkspace(@CheckForNull String customWorkspace) {
        this.customWorkspace = Util.fixEmptyAndTrim(customWorkspace);
    }

    @Extension
    @Symbol("gpu")
    public static final class DescriptorImpl extends DeclarativeAgentDescriptor<GpuAgent> implements LeaseForm {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Run on an agent with free GPUs";
        }

        /** Names the default label, or the Directive Generator would write {@code gpu true}. */
        @Override
        public GpuAgent newInstance(StaplerRequest2 request, @NonNull JSONObject form) throws FormException {
            GpuAgent agent = super.newInstance(request, TIMEOUT.require(COUNT.require(form)));
            agent.setLabel(Objects.requireNonNullElse(agent.label, Need.ANY_CARD));
            return agent;
        }
    }
}
