package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Util;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** The arguments that {@code withGpu} and {@code gpuNode} share. */
public abstract class LeaseStep extends Step {
    private String label;
    private int count = 1;
    private int timeout;
    private TimeUnit unit = TimeUnit.MINUTES;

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
    public void setTimeout(int timeout) {
        this.timeout = timeout;
    }

    public TimeUnit getUnit() {
        return unit;
    }

    @DataBoundSetter
    public void setUnit(TimeUnit unit) {
        this.unit = unit;
    }

    @Override
    public final StepExecution start(StepContext context) throws Exception {
        if (timeout < 0) {
            throw new AbortException("The timeout must be 0, for no limit, or more, not " + timeout);
        }
        try {
            return start(context, new Claim(context, label, count, Duration.ofMillis(unit.toMillis(timeout))));
        } catch (GpuCiException e) {
            throw new AbortException(e.getMessage());
        }
    }

    abstract StepExecution start(StepContext context, Claim claim) throws Exception;

    public abstract static class LeaseStepDescriptor extends StepDescriptor {
        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return arguments.getOrDefault("count", 1) + " x " + arguments.getOrDefault("label", Need.ANY_CARD);
        }

        public ListBoxModel doFillUnitItems() {
            ListBoxModel units = new ListBoxModel();
            Stream.of(TimeUnit.MINUTES, TimeUnit.SECONDS, TimeUnit.HOURS).forEach(unit -> units.add(unit.name()));
            return units;
        }

        @POST
        public FormValidation doCheckLabel(@QueryParameter String value) {
            return LabelValidation.check(value);
        }
    }
}
