package io.jenkins.plugins.gpuci.plugin.clusters;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.Extension;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.Descriptor;
import hudson.util.FormValidation;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.cluster.CardDescription;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import jenkins.model.Jenkins;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** What an administrator says of a kind of card that its cluster cannot describe. */
public final class DeclaredCard implements Describable<DeclaredCard> {
    private final String arch;
    private String type;
    private String model;
    private String memory;
    private String driver;

    @DataBoundConstructor
    public DeclaredCard(String arch) {
        this.arch = Util.fixEmptyAndTrim(arch);
    }

    public String getArch() {
        return arch;
    }

    /** What the cluster knows such cards by. */
    @CheckForNull
    public String getType() {
        return type;
    }

    @DataBoundSetter
    public void setType(@CheckForNull String type) {
        this.type = Util.fixEmptyAndTrim(type);
    }

    @CheckForNull
    public String getModel() {
        return model;
    }

    @DataBoundSetter
    public void setModel(@CheckForNull String model) {
        this.model = Util.fixEmptyAndTrim(model);
    }

    @CheckForNull
    public String getMemory() {
        return memory;
    }

    @DataBoundSetter
    public void setMemory(@CheckForNull String memory) {
        this.memory = Util.fixEmptyAndTrim(memory);
    }

    @CheckForNull
    public String getDriver() {
        return driver;
    }

    @DataBoundSetter
    public void setDriver(@CheckForNull String driver) {
        this.driver = Util.fixEmptyAndTrim(driver);
    }

    Card toCard() throws GpuCiException {
        return CardDescription.read(model, arch, memory, driver);
    }

    @Extension
    public static final class DescriptorImpl extends Descriptor<DeclaredCard> {
        @NonNull
        @Override
        public String getDisplayName() {
            return "Kind of card";
        }

        @POST
        public FormValidation doCheckArch(@QueryParameter String value, @QueryParameter String driver) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return SettingChecks.validate(() -> CardDescription.read(null, value, null, Util.fixEmptyAndTrim(driver)));
        }

        @POST
        public FormValidation doCheckMemory(@QueryParameter String value) {
            Jenkins.get().checkPermission(Jenkins.ADMINISTER);
            return SettingChecks.validate(() -> CardDescription.mebibytes(Util.fixEmptyAndTrim(value)));
        }
    }
}
