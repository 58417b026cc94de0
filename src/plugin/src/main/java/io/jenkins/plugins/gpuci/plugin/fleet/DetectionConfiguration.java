package io.jenkins.plugins.gpuci.plugin.fleet;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import hudson.model.Node;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.label.LabelExpression;
import java.util.List;
import jenkins.model.GlobalConfiguration;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** Which nodes are probed. */
@Extension
@Symbol("gpuDetection")
public final class DetectionConfiguration extends GlobalConfiguration {
    private String nodes;
    private transient volatile LabelExpression parsed;

    public DetectionConfiguration() {
        if (!DamagedFiles.load(getConfigFile(), this, () -> parsed = parse(nodes))) {
            nodes = null;
        }
    }

    public static DetectionConfiguration get() {
        return ExtensionList.lookupSingleton(DetectionConfiguration.class);
    }

    /** Whether neither this setting nor the node's own keeps it from being probed. */
    public static boolean covers(Node node) {
        return !GpuNodeProperty.of(node).isDisabled()
                && DamagedFiles.refusal(get()).isEmpty()
                && matches(get().parsed, node);
    }

    /** Detected labels do not count, or a node would be probed only because it had been. */
    private static boolean matches(@CheckForNull LabelExpression expression, Node node) {
        return expression == null
                || expression.matches(label -> label.equals(node.getSelfLabel().getName())
                        || List.of(Util.tokenize(Util.fixNull(node.getLabelString())))
                                .contains(label));
    }

    /** A label expression, or null for every node. */
    @CheckForNull
    public String getNodes() {
        return nodes;
    }

    @DataBoundSetter
    public void setNodes(@CheckForNull String expression) throws GpuCiException {
        parsed = parse(expression);
        nodes = Util.fixEmptyAndTrim(expression);
        save();
        NodeEvents.allConfigured();
    }

    @Override
    public boolean configure(StaplerRequest2 request, JSONObject form) throws FormException {
        try {
            setNodes(form.optString("nodes"));
        } catch (GpuCiException e) {
            throw new FormException(e.getMessage(), e, "nodes");
        }
        return true;
    }

    @POST
    public FormValidation doCheckNodes(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        try {
            LabelExpression expression = parse(value);
            return Fleet.nodes().stream().anyMatch(node -> matches(expression, node))
                    ? FormValidation.ok()
                    : FormValidation.warning(
                            "No node matches at present. Only names and the labels that people set count here.");
        } catch (GpuCiException e) {
            return FormValidation.error(e.getMessage());
        }
    }

    @CheckForNull
    private static LabelExpression parse(@CheckForNull String expression) throws GpuCiException {
        return expression == null || expression.isBlank() ? null : LabelExpression.parse(expression);
    }

    @NonNull
    @Override
    public String getDisplayName() {
        return "GPU detection";
    }
}
