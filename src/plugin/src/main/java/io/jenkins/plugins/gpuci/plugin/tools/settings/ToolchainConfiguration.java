package io.jenkins.plugins.gpuci.plugin.tools.settings;

import com.google.common.base.Throwables;
import edu.umd.cs.findbugs.annotations.CheckForNull;
import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.BulkChange;
import hudson.Extension;
import hudson.ExtensionList;
import hudson.ProxyConfiguration;
import hudson.Util;
import hudson.model.PersistentDescriptor;
import hudson.util.FormValidation;
import hudson.util.Secret;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Login;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ProxyServer;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.plugin.fleet.DamagedFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import jenkins.model.GlobalConfiguration;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** Where agents get toolchains from, and how many they keep. A value that is refused changes nothing. */
@Extension
@Symbol("gpuToolchains")
public final class ToolchainConfiguration extends GlobalConfiguration implements PersistentDescriptor {
    private List<Source> sources = ToolchainSettings.defaults().sources();
    private List<ToolchainMirror> mirrors = new ArrayList<>();
    private List<PinnedChecksum> checksums = new ArrayList<>();
    private String storeLimit;
    private boolean hipInstallerAllowed;
    private boolean downloadOnController;
    private boolean passwordsOnAgents;

    public static ToolchainConfiguration get() {
        return ExtensionList.lookupSingleton(ToolchainConfiguration.class);
    }

    @NonNull
    @Override
    public String getDisplayName() {
        return "GPU toolchains";
    }

    /** The engine's settings for one kind, with the passwords of its mirrors and of Jenkins's proxy. */
    public ToolchainSettings resolve(Kind kind) throws GpuCiException {
        Optional<String> refusal = DamagedFiles.refusal(this);
        if (refusal.isPresent()) {
            throw new GpuCiException(refusal.get());
        }
        ToolchainSettings settings = ToolchainSettings.defaults()
                .withSources(sources)
                .withProxy(proxy())
                .withChecksums(checksums.stream()
                        .collect(Collectors.toMap(PinnedChecksum::getArchive, PinnedChecksum::getSha256)))
                .withStoreLimit(bytes(storeLimit))
                .withHipInstaller(hipInstallerAllowed);
        for (ToolchainMirror mirror : mirrors) {
            if (mirror.kind().toolchain() == kind) {
                settings = settings.withMirror(mirror.kind(), mirror.resolve());
            }
        }
        return settings;
    }

    @CheckForNull
    private static ProxyServer proxy() {
        ProxyConfiguration proxy = Jenkins.get().getProxy();
        if (proxy == null || Util.fixEmpty(proxy.getName()) == null) {
            return null;
        }
        String user = Util.fixEmpty(proxy.getUserName());
        Login login = user == null ? null : new Login(user, Secret.toString(proxy.getSecretPassword()));
        return new ProxyServer(proxy.getName(), proxy.getPort(), List.of(Util.fixNull(proxy.getNoProxyHost())), login);
    }

    public List<String> getSources() {
        return sources.stream().map(Source::id).toList();
    }

    public String getSourcesText() {
        return String.join(", ", getSources());
    }

    /** None at all means the default order. */
    @DataBoundSetter
    public void setSources(List<String> names) {
        List<Source> named = SettingChecks.require(() -> Source.parseAll(names));
        sources = ToolchainSettings.defaults().withSources(named).sources();
        save();
    }

    public List<ToolchainMirror> getMirrors() {
        return List.copyOf(mirrors);
    }

    @DataBoundSetter
    public void setMirrors(List<ToolchainMirror> mirrors) {
        this.mirrors = distinct(mirrors, ToolchainMirror::getKind, "mirror");
        save();
    }

    public List<PinnedChecksum> getChecksums() {
        return List.copyOf(checksums);
    }

    @DataBoundSetter
    public void setChecksums(List<PinnedChecksum> checksums) {
        this.checksums = distinct(checksums, PinnedChecksum::getArchive, "checksum");
        save();
    }

    @CheckForNull
    public String getStoreLimit() {
        return storeLimit;
    }

    @DataBoundSetter
    public void setStoreLimit(@CheckForNull String size) {
        SettingChecks.require(() -> bytes(size));
        storeLimit = Util.fixEmptyAndTrim(size);
        save();
    }

    public boolean isHipInstallerAllowed() {
        return hipInstallerAllowed;
    }

    @DataBoundSetter
    public void setHipInstallerAllowed(boolean hipInstallerAllowed) {
        this.hipInstallerAllowed = hipInstallerAllowed;
        save();
    }

    public boolean isDownloadOnController() {
        return downloadOnController;
    }

    @DataBoundSetter
    public void setDownloadOnController(boolean downloadOnController) {
        this.downloadOnController = downloadOnController;
        save();
    }

    public boolean isPasswordsOnAgents() {
        return passwordsOnAgents;
    }

    @DataBoundSetter
    public void setPasswordsOnAgents(boolean passwordsOnAgents) {
        this.passwordsOnAgents = passwordsOnAgents;
        save();
    }

    /** Reads the whole form before it changes anything, since builds that are running use these settings. */
    @Override
    public boolean configure(StaplerRequest2 request, JSONObject form) throws FormException {
        ToolchainConfiguration draft = new ToolchainConfiguration();
        try (BulkChange neverSaved = new BulkChange(draft)) {
            request.bindJSON(draft, form);
        } catch (IllegalArgumentException e) {
            throw new FormException(Throwables.getRootCause(e).getMessage(), "gpuToolchains");
        }
        adopt(draft);
        save();
        return true;
    }

    /** Jenkins's own would only log a damaged file, though mirrors and pinned checksums stop applying with it. */
    @Override
    public synchronized void load() {
        ToolchainConfiguration saved = new ToolchainConfiguration();
        if (DamagedFiles.load(getConfigFile(), saved, () -> {})
                && getConfigFile().exists()) {
            adopt(saved);
        }
    }

    private void adopt(ToolchainConfiguration other) {
        sources = other.sources;
        mirrors = other.mirrors;
        checksums = other.checksums;
        storeLimit = other.storeLimit;
        hipInstallerAllowed = other.hipInstallerAllowed;
        downloadOnController = other.downloadOnController;
        passwordsOnAgents = other.passwordsOnAgents;
    }

    @POST
    public FormValidation doCheckSources(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return SettingChecks.validate(() -> Source.parseAll(List.of(value)));
    }

    @POST
    public FormValidation doCheckStoreLimit(@QueryParameter String value) {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return SettingChecks.validate(() -> bytes(value));
    }

    private static long bytes(@CheckForNull String size) throws GpuCiException {
        return size == null || size.isBlank() ? 0 : Sizes.parse(size);
    }

    private static <T> List<T> distinct(List<T> entries, Function<T, String> key, String what) {
        Set<String> seen = new TreeSet<>();
        for (T entry : entries) {
            if (!seen.add(key.apply(entry))) {
                throw new IllegalArgumentException(
                        "There is more than one " + what + " for " + key.apply(entry) + ". Keep one of them.");
            }
        }
        return new ArrayList<>(entries);
    }
}
