package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.model.Node;
import hudson.slaves.NodeProperty;
import hudson.slaves.NodePropertyDescriptor;
import java.util.Objects;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;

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
        @NonNull
        @Override
        public String getDisplayName() {
            return "GPUs";
        }

        @Override
        public boolean isApplicableAsGlobal() {
            return false;
        }
    }
}
