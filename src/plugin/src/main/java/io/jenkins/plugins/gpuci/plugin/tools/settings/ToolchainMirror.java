package io.jenkins.plugins.gpuci.plugin.tools.settings;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.Descriptor;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.MirrorKind;
import jenkins.model.Jenkins;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** The server that stands in for the vendor of one kind of toolchain. */
public final class ToolchainMirror implements Describable<ToolchainMirror> {
    private final String kind;
    private final String url;
    private String credentialsId;

    @DataBoundConstructor
    public ToolchainMirror(String kind, String url) {
        this.kind = SettingChecks.require(() -> MirrorKind.parse(Util.fixNull(kind)))
                .id();
        this.url = SettingChecks.require(() -> folder(Util.fixNull(url)));
    }

    private static String folder(String address) throws GpuCiException {
        Mirror mirror = Mirror.of(address);
        if (mirror.login() != null) {
            throw new GpuCiException("The mirror's address holds a login, which would be saved as plain text."
                    + " Take it out, and choose credentials instead.");
        }
        return mirror.url();
    }

    public String getKind() {
        return kind().id();
    }

    public String getUrl() {
        return url;
    }

    @CheckForNull
    public String getCredentialsId() {
        return credentialsId;
    }

    @DataBoundSetter
    public void setCredentialsId(@CheckForNull String credentialsId) {
        this.credentialsId = Util.fixEmptyAndTrim(credentialsId);
    }

    MirrorKind kind() {
        return SettingChecks.require(() -> MirrorKind.parse(kind));
    }

    /** A fault is left for a download to meet, so that toolchains that need none go on working. */
    Mirror resolve() {
        try {
            Mirror mirror = Mirror.of(url);
            return credentialsId == null ? mirror : mirror.withLogin(new SystemLogins(url).named(credentialsId));
        } catch (GpuCiException e) {
            return new Mirror(
                    url,
                    null,
                    "the " + kind().displayName() + " mirror in Manage Jenkins > System cannot be used. "
                            + e.getMessage().replaceFirst("\\.$", ""));
        }
    }

    @Extension
    public static final class DescriptorImpl extends Descriptor<ToolchainMirror> {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Mirror";
        }

        @POST
        public ListBoxModel doFillKindItems() {
            Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
            ListBoxModel kinds = new ListBoxModel();
            for (MirrorKind kind : MirrorKind.all()) {
                kinds.add(kind.displayName(), kind.id());
            }
            return kinds;
        }

        @POST
        public FormValidation doCheckUrl(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return SettingChecks.validate(() -> folder(value));
        }

        @POST
        public FormValidation doCheckCredentialsId(@QueryParameter String url, @QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return new SystemLogins(url).check(value);
        }

        @POST
        public ListBoxModel doFillCredentialsIdItems(@QueryParameter String url, @QueryParameter String credentialsId) {
            Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
            return new SystemLogins(url).choices(credentialsId);
        }
    }
}
