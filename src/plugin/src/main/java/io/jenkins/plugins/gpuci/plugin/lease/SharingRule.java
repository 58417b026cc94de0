package io.jenkins.plugins.gpuci.plugin.lease;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.AutoCompletionCandidates;
import hudson.model.Describable;
import hudson.model.Descriptor;
import hudson.model.Item;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.lease.Owners;
import io.jenkins.plugins.gpuci.plugin.forms.WholeNumberField;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.apache.commons.lang3.StringUtils;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** For the builds in a folder or job: a limit, a priority, and what clusters are told of them. */
public final class SharingRule implements Describable<SharingRule> {
    private static final WholeNumberField MAX_CARDS =
            new WholeNumberField("maxCards", "A rule's limit", 0, Integer.MAX_VALUE);
    private static final WholeNumberField PRIORITY =
            new WholeNumberField("priority", "A rule's priority", Integer.MIN_VALUE, Integer.MAX_VALUE);

    private final String path;
    private Integer maxCards;
    private Integer priority;
    private String account;
    private String qos;
    private String priorityClass;

    @DataBoundConstructor
    public SharingRule(String path) {
        this.path = tidy(path);
        if (this.path.isEmpty()) {
            throw new IllegalArgumentException("A rule needs the full name of a folder or a job");
        }
    }

    public String getPath() {
        return path;
    }

    /** Null for no limit. */
    @CheckForNull
    public Integer getMaxCards() {
        return maxCards;
    }

    @DataBoundSetter
    public void setMaxCards(@CheckForNull Integer maxCards) {
        if (maxCards != null && maxCards < 0) {
            throw new IllegalArgumentException(
                    "The rule for " + path + " needs 0 or more as maxCards, not " + maxCards);
        }
        this.maxCards = maxCards;
    }

    /** Null for that of the folder around it. */
    @CheckForNull
    public Integer getPriority() {
        return priority;
    }

    @DataBoundSetter
    public void setPriority(@CheckForNull Integer priority) {
        this.priority = priority;
    }

    @CheckForNull
    public String getAccount() {
        return account;
    }

    @DataBoundSetter
    public void setAccount(@CheckForNull String account) {
        this.account = Util.fixEmptyAndTrim(account);
    }

    @CheckForNull
    public String getQos() {
        return qos;
    }

    @DataBoundSetter
    public void setQos(@CheckForNull String qos) {
        this.qos = Util.fixEmptyAndTrim(qos);
    }

    @CheckForNull
    public String getPriorityClass() {
        return priorityClass;
    }

    @DataBoundSetter
    public void setPriorityClass(@CheckForNull String priorityClass) {
        this.priorityClass = Util.fixEmptyAndTrim(priorityClass);
    }

    boolean isWithin(String item) {
        return Owners.paths(path).stream().anyMatch(item::equalsIgnoreCase);
    }

    SharingRule at(String newPath) {
        SharingRule moved = new SharingRule(newPath);
        moved.maxCards = maxCards;
        moved.priority = priority;
        moved.account = account;
        moved.qos = qos;
        moved.priorityClass = priorityClass;
        return moved;
    }

    /** Jenkins's own binding would read a limit of 1.5 as none. */
    static SharingRule fromForm(StaplerRequest2 request, JSONObject form) {
        return request.bindJSON(SharingRule.class, PRIORITY.requireUnlessBlank(MAX_CARDS.requireUnlessBlank(form)));
    }

    /** As typed, or as copied from a page's heading. */
    private static String tidy(@CheckForNull String path) {
        return StringUtils.strip(Util.fixNull(path).strip().replace(" » ", "/"), "/");
    }

    @Extension
    public static final class DescriptorImpl extends Descriptor<SharingRule> {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Rule";
        }

        @POST
        public FormValidation doCheckPath(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            String path = tidy(value);
            if (path.isEmpty()) {
                return FormValidation.error("Give the full name of a folder or a job");
            }
            return Jenkins.get().getItemByFullName(path) == null
                    ? FormValidation.warning("There is no such folder or job yet")
                    : FormValidation.ok();
        }

        @POST
        public FormValidation doCheckMaxCards(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return MAX_CARDS.checkUnlessBlank(value);
        }

        @POST
        public FormValidation doCheckPriority(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return PRIORITY.checkUnlessBlank(value);
        }

        @POST
        public AutoCompletionCandidates doAutoCompletePath(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return AutoCompletionCandidates.ofJobNames(Item.class, value, Jenkins.get());
        }
    }
}
