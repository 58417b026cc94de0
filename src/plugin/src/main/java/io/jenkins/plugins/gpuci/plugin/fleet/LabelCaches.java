package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.BulkChange;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.labels.LabelAtom;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Each label caches its nodes for five minutes, and core has no call by which a {@link hudson.model.LabelFinder} can say
 * that its answer has changed. Two edits that change nothing clear the caches as a side effect.
 */
@Restricted(NoExternalUse.class)
public final class LabelCaches {
    private LabelCaches() {}

    /** Also mends the label's cache, which stays wrong if one thread fills it just as another clears it. */
    public static boolean matchesAfresh(Label label, Node node) {
        boolean matches = label.matches(node);
        if (matches && !label.contains(node)) {
            clearThoseThatMatch(node);
        }
        return matches;
    }

    /** After one node's labels have changed. */
    static void refresh(Node node) {
        if (node instanceof Jenkins || isListedWrongly(node)) {
            clearAll();
        } else {
            clearThoseThatMatch(node);
        }
    }

    /**
     * Core's {@code Jenkins.trimLabels} is not public, but {@code Jenkins.CloudList.onModified} calls it for any edit. The
     * cost is the number of labels times the number of nodes; see JENKINS-65308.
     */
    static void clearAll() {
        Jenkins jenkins = Jenkins.get();
        // Never committed, which spares the save of config.xml that such an edit also causes.
        try (BulkChange ignored = new BulkChange(jenkins)) {
            jenkins.clouds.addAll(List.of());
        }
    }

    /**
     * Since JENKINS-67099, updating an agent clears only its own labels. JENKINS-68155 added those that left its label
     * string, but not one that a finder has stopped giving it.
     */
    private static void clearThoseThatMatch(Node node) {
        try (BulkChange ignored = new BulkChange(node)) {
            Jenkins.get().updateNode(node);
        } catch (IOException e) {
            clearAll();
        }
    }

    private static boolean isListedWrongly(Node node) {
        Set<LabelAtom> own = node.getAssignedLabels();
        for (Label label : Jenkins.get().getLabels()) {
            if (label.contains(node) && !label.matches(own)) {
                return true;
            }
        }
        return false;
    }
}
