package io.jenkins.plugins.gpuci.plugin.steps;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.AbortException;
import hudson.Util;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.options.LeaseArguments;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import io.jenkins.plugins.gpuci.plugin.lease.Claim;
import io.jenkins.plugins.gpuci.plugin.pipeline.NamedStepDescriptor;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** The arguments that {@code withGpu} and {@code gpuNode} share. */
@Restricted(NoExternalUse.class)
public abstract class LeaseStep extends Step {
    private String label;
    private int count = 1;
    private int timeout;
    private String unit = TimeUnit.MINUTES.name();

    /** The constructor's parameter lets a label go without its name, and the setter keeps it optional. */
    LeaseStep(@CheckForNull String label) {
        this.label = Util.fixEmptyAndTrim(label);
    }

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

    public String getUnit() {
        return unit;
    }

    /** Text, since Declarative would refuse an enum in lower case. */
    @DataBoundSetter
    public void setUnit(String unit) {
        this.unit = unit;
    }

    @Override
    public final StepExecution start(StepContext context) throws Exception {
        try {
            LeaseArguments arguments = LeaseArguments.read(
                    getDescriptor().getFunctionName(),
                    Map.of("label", Util.fixNull(label), "count", count, "timeout", timeout, "unit", unit));
            return start(context, new Claim(context, label, count, arguments.patience()));
        } catch (GpuCiException e) {
            throw new AbortException(e.getMessage());
        }
    }

    abstract StepExecution start(StepContext context, Claim claim) throws Exception;

    public abstract static class LeaseStepDescriptor extends NamedStepDescriptor implements LeaseForm {
        private final Function<String, LeaseStep> withLabel;

        LeaseStepDescriptor(
                Function<String, LeaseStep> withLabel, String name, String displayName, Class<?>... context) {
            super(name, displayName, context);
            this.withLabel = withLabel;
        }

        /** {@code DescribableModel.instantiate} would only warn of a misspelt name, and round a fraction. */
        @Override
        @SuppressWarnings("deprecation") // Its successor, CustomDescribableModel, can fail only with a stack trace.
        public Step newInstance(Map<String, Object> given) throws AbortException {
            try {
                LeaseArguments arguments = LeaseArguments.read(getFunctionName(), given);
                LeaseStep step = withLabel.apply(arguments.label());
                step.setCount(arguments.count());
                step.setTimeout(arguments.timeout());
                step.setUnit(arguments.unit().name());
                return step;
            } catch (GpuCiException e) {
                throw new AbortException(e.getMessage());
            }
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public String argumentsToString(@NonNull Map<String, Object> arguments) {
            return arguments.getOrDefault("count", 1) + " x " + arguments.getOrDefault("label", Need.ANY_CARD);
        }

        @POST
        public ListBoxModel doFillUnitItems() {
            Jenkins.get().checkPermission(Jenkins.READ);
            ListBoxModel units = new ListBoxModel();
            Stream.of(TimeUnit.MINUTES, TimeUnit.SECONDS, TimeUnit.HOURS).forEach(unit -> units.add(unit.name()));
            return units;
        }

        @Override
        public Step newInstance(StaplerRequest2 request, @NonNull JSONObject form) throws FormException {
            return super.newInstance(request, TIMEOUT.require(COUNT.require(form)));
        }
    }
}
