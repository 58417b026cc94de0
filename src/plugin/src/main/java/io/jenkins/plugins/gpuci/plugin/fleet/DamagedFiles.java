package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import hudson.XmlFile;
import hudson.diagnosis.OldDataMonitor;
import hudson.model.AdministrativeMonitor;
import hudson.model.Saveable;
import io.jenkins.plugins.gpuci.engine.host.ReportLimits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.Symbol;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.verb.POST;

/**
 * Moves a file of this plugin that cannot be read out of the way, and tells administrators until one gives it up.
 * Saving the settings again does not do that: the form saves them all, whichever one was edited.
 */
@Extension
@Symbol("damagedGpuFiles")
@Restricted(NoExternalUse.class)
public final class DamagedFiles extends AdministrativeMonitor {
    private static final Logger LOGGER = Logger.getLogger(DamagedFiles.class.getName());
    private static final String SUFFIX = ".unreadable";

    /** Wherever the plugin keeps a file in Jenkins's home. */
    private static final String SET_ASIDE = Stream.of(
                    "gpu-ci-*", "io.jenkins.plugins.gpuci.*", "nodes/*/gpu-ci-*", "gpu-ci-usage/*/*")
            .map(files -> files + SUFFIX)
            .collect(Collectors.joining(","));

    /** Refuses what XStream has read, if it makes no sense. */
    public interface Validation {
        void run() throws IOException;
    }

    private final Map<Path, String> reasons = new ConcurrentSkipListMap<>();
    private final Map<Class<?>, Path> lostSettings = new ConcurrentHashMap<>();

    public DamagedFiles() {
        super("gpu-ci-damaged-files");
        File home = Jenkins.get().getRootDir();
        for (String earlier :
                Util.createFileSet(home, SET_ASIDE).getDirectoryScanner().getIncludedFiles()) {
            reasons.put(home.toPath().resolve(earlier), "Set aside before Jenkins last started");
        }
    }

    private static DamagedFiles get() {
        return ExtensionList.lookupSingleton(DamagedFiles.class);
    }

    /**
     * Fills some settings from their file, if they have one.
     *
     * @return false if the file had to be set aside, and they may be half filled
     */
    public static boolean load(XmlFile file, Saveable settings, Validation validation) {
        Path path = file.getFile().toPath();
        if (Files.exists(Path.of(path + SUFFIX))) {
            get().lostSettings.put(settings.getClass(), path);
        }
        try {
            if (file.exists()) {
                file.unmarshal(settings);
                requireAllRead(settings);
                validation.run();
            }
            return true;
        } catch (IOException | RuntimeException e) {
            setAside(path, e);
            get().lostSettings.put(settings.getClass(), path);
            return false;
        }
    }

    /** Jenkins's XStream leaves out a field or an entry that it cannot read, and only notes that. */
    private static void requireAllRead(Saveable settings) throws IOException {
        OldDataMonitor.VersionRange skipped =
                ExtensionList.lookupSingleton(OldDataMonitor.class).getData().get(settings);
        if (skipped != null) {
            throw new IOException(skipped.extra);
        }
    }

    /** Why nothing that depends on these settings may be done, if the file of one is damaged. It does no I/O. */
    public static Optional<String> refusal(Saveable... settings) {
        return Stream.of(settings)
                .flatMap(each -> Stream.ofNullable(get().lostSettings.get(each.getClass())))
                .findFirst()
                .map(file -> "This depends on " + file.getFileName() + ", which is damaged. An administrator must"
                        + " restore it or give it up, under Manage Jenkins");
    }

    /** Renames the file to {@code NAME.unreadable}. It never fails, so that Jenkins can start without the file. */
    public static void setAside(Path file, Exception cause) {
        Path place = file;
        try {
            place = Files.move(file, Path.of(file + SUFFIX), StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
        LOGGER.log(Level.WARNING, cause, () -> "Setting aside " + file + ", which cannot be read");
        get().reasons.put(place, ReportLimits.text(cause.toString()));
    }

    /** Why each could not be read. One that has its old name back counts until the restart that reads it. */
    public Map<Path, String> getFiles() {
        return new TreeMap<>(reasons);
    }

    @POST
    public HttpResponse doDelete() throws IOException {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        for (Path file : reasons.keySet()) {
            // One that could not be moved may have been written anew since.
            if (file.toString().endsWith(SUFFIX)) {
                Files.deleteIfExists(file);
            }
            reasons.remove(file);
        }
        lostSettings.clear();
        NodeEvents.allConfigured();
        return HttpResponses.redirectViaContextPath("/manage");
    }

    @Override
    public boolean isActivated() {
        return !reasons.isEmpty();
    }

    @Override
    public String getDisplayName() {
        return "Damaged gpu-ci files";
    }
}
