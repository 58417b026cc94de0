package io.jenkins.plugins.gpuci.plugin.caches;

import com.google.common.base.Throwables;
import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.BulkChange;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import hudson.model.PersistentDescriptor;
import hudson.util.FormValidation;
import hudson.util.ListBoxModel;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cache.CacheAccess;
import io.jenkins.plugins.gpuci.engine.cell.cache.RemoteStorage;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SettingChecks;
import io.jenkins.plugins.gpuci.plugin.tools.settings.SystemLogins;
import jenkins.model.GlobalConfiguration;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** The storage through which all agents share what they compile. A value that is refused changes nothing. */
@Extension
@Symbol("gpuCompilerCache")
public final class CompilerCacheConfiguration extends GlobalConfiguration implements PersistentDescriptor {
    private String storage;
    private String credentialsId;
    private String readCredentialsId;

    public static CompilerCacheConfiguration get() {
        return ExtensionList.lookupSingleton(CompilerCacheConfiguration.class);
    }

    @NonNull
    @Override
    public String getDisplayName() {
        return "GPU compiler cache";
    }

    /** Where only reading has a login, nobody writes. */
    synchronized CacheAccess accessFor(boolean fork) throws GpuCiException {
        if (storage == null) {
            return new CacheAccess(null, true, fork);
        }
        boolean writes = !fork && (credentialsId != null || readCredentialsId == null);
        String chosen = writes ? credentialsId : readCredentialsId;
        if (fork && credentialsId != null && credentialsId.equals(chosen)) {
            throw new GpuCiException("Its credentials for reading are those for writing, which no fork is given.");
        }
        RemoteStorage remote = RemoteStorage.parse(storage);
        return new CacheAccess(
                chosen == null ? remote : remote.withLogin(new SystemLogins(storage).named(chosen)), writes, fork);
    }

    @CheckForNull
    public synchronized String getStorage() {
        return storage;
    }

    @DataBoundSetter
    public synchronized void setStorage(@CheckForNull String typed) {
        storage = SettingChecks.require(() -> checked(typed));
        save();
    }

    @CheckForNull
    private static String checked(@CheckForNull String typed) throws GpuCiException {
        return typed == null || typed.isBlank()
                ? null
                : RemoteStorage.parse(typed).text();
    }

    @CheckForNull
    public synchronized String getCredentialsId() {
        return credentialsId;
    }

    @DataBoundSetter
    public synchronized void setCredentialsId(@CheckForNull String credentialsId) {
        this.credentialsId = Util.fixEmptyAndTrim(credentialsId);
        save();
    }

    @CheckForNull
    public synchronized String getReadCredentialsId() {
        return readCredentialsId;
    }

    @DataBoundSetter
    public synchronized void setReadCredentialsId(@CheckForNull String readCredentialsId) {
        this.readCredentialsId = Util.fixEmptyAndTrim(readCredentialsId);
        save();
    }

    /** Reads the whole form first, so that no build sends one storage's password to another. */
    @Override
    public boolean configure(StaplerRequest2 request, JSONObject form) throws FormException {
        CompilerCacheConfiguration draft = new CompilerCacheConfiguration();
        try (BulkChange neverSaved = new BulkChange(draft)) {
            request.bindJSON(draft, form);
        } catch (IllegalArgumentException e) {
            throw new FormException(Throwables.getRootCause(e).getMessage(), "storage");
        }
        adopt(draft);
        save();
        return true;
    }

    @Override
    public synchronized void load() {
        CompilerCacheConfiguration saved = new CompilerCacheConfiguration();
        if (DamagedFiles.load(getConfigFile(), saved, () -> checked(saved.getStorage()))) {
            adopt(saved);
        }
    }

    private synchronized void adopt(CompilerCacheConfiguration other) {
        storage = other.getStorage();
        credentialsId = other.getCredentialsId();
        readCredentialsId = other.getReadCredentialsId();
    }

    @POST
    public FormValidation doCheckStorage(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return SettingChecks.validate(() -> checked(value));
    }

    @POST
    public FormValidation doCheckCredentialsId(@QueryParameter String storage, @QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return new SystemLogins(storage).check(value);
    }

    @POST
    public FormValidation doCheckReadCredentialsId(
            @QueryParameter String storage, @QueryParameter String credentialsId, @QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return Util.fixEmpty(value) != null && value.equals(credentialsId)
                ? FormValidation.warning("These can write, so builds of forks will go without the storage.")
                : new SystemLogins(storage).check(value);
    }

    @POST
    public ListBoxModel doFillCredentialsIdItems(@QueryParameter String storage, @QueryParameter String credentialsId) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return new SystemLogins(storage).choices(credentialsId);
    }

    @POST
    public ListBoxModel doFillReadCredentialsIdItems(
            @QueryParameter String storage, @QueryParameter String readCredentialsId) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return new SystemLogins(storage).choices(readCredentialsId);
    }
}
