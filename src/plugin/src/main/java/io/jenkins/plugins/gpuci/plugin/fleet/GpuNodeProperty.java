package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Node;
import hudson.slaves.NodeProperty;
import hudson.slaves.NodePropertyDescriptor;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.plugin.forms.WholeNumberField;
import java.util.Objects;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** A node's settings. A node without this property has the defaults. */
public final class GpuNodeProperty extends NodeProperty<Node> {
    private boolean disabled;
    private int buildsPerCard = 1;

    @DataBoundConstructor
    public GpuNodeProperty() {}

    public static GpuNodeProperty of(Node node) {
        return Objects.requireNonNullElseGet(node.getNodeProperty(GpuNodeProperty.class), GpuNodeProperty::new);
    }

    public boolean isDisabled() {
        return disabled;
    }

    @DataBoundSetter
    public void setDisabled(boolean disabled) {
        this.disabled = disabled;
    }

    public int getBuildsPerCard() {
        return Math.max(1, buildsPerCard);
    }

    @DataBoundSetter
    public void setBuildsPerCard(int buildsPerCard) {
        if (buildsPerCard < 1) {
            throw new IllegalArgumentException("Builds per card must be 1 or more, not " + buildsPerCard);
        }
        this.buildsPerCard = buildsPerCard;
    }

    @Extension
    @Symbol("gpus")
    public static final class DescriptorImpl extends NodePropertyDescriptor {
        private static final WholeNumberField BUILDS_PER_CARD =
                new WholeNumberField("buildsPerCard", "Builds per card", 1, Integer.MAX_VALUE);

        /** Not just "GPUs": the box is unticked on every node that has the defaults, whose GPUs are on. */
        @NonNull
        @Override
        public String getDisplayName() {
            return "Override GPU defaults";
        }

        @Override
        public boolean isApplicableAsGlobal() {
            return false;
        }

        @Override
        public NodeProperty<?> newInstance(StaplerRequest2 request, @NonNull JSONObject form) throws FormException {
            return super.newInstance(request, BUILDS_PER_CARD.require(form));
        }

        @POST
        public FormValidation doCheckBuildsPerCard(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.READ);
            return BUILDS_PER_CARD.check(value);
        }
    }
}
