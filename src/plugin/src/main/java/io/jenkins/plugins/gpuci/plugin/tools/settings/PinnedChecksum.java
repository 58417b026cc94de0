package io.jenkins.plugins.gpuci.plugin.tools.settings;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.Descriptor;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import java.util.Locale;
import jenkins.model.Jenkins;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** The SHA-256 that an archive must have, for vendors that publish none. */
public final class PinnedChecksum implements Describable<PinnedChecksum> {
    private final String archive;
    private final String sha256;

    @DataBoundConstructor
    public PinnedChecksum(String archive, String sha256) {
        this.archive = SettingChecks.require(() -> name(Util.fixNull(archive)));
        this.sha256 = SettingChecks.require(() -> digits(Util.fixNull(sha256)));
    }

    private static String name(String text) throws GpuCiException {
        if (text.isBlank()) {
            throw new GpuCiException("A pinned checksum names no archive. Give the name that the build's log shows.");
        }
        return text.strip();
    }

    private static String digits(String text) throws GpuCiException {
        String digits = text.strip().toLowerCase(Locale.ROOT);
        if (!Sha256.isWellFormed(digits)) {
            throw new GpuCiException("A pinned checksum is not a SHA-256. Give its 64 hexadecimal digits.");
        }
        return digits;
    }

    public String getArchive() {
        return archive;
    }

    public String getSha256() {
        return sha256;
    }

    @Extension
    public static final class DescriptorImpl extends Descriptor<PinnedChecksum> {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Pinned checksum";
        }

        @POST
        public FormValidation doCheckArchive(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return SettingChecks.validate(() -> name(value));
        }

        @POST
        public FormValidation doCheckSha256(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return SettingChecks.validate(() -> digits(value));
        }
    }
}
