package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.Util;
import hudson.XmlFile;
import hudson.model.AdministrativeMonitor;
import io.jenkins.plugins.gpuci.engine.gpu.ReportLimits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.TreeMap;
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

/** Moves a file of this plugin that cannot be read out of the way, and tells administrators until it is deleted. */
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

    public DamagedFiles() {
        super("gpu-ci-damaged-files");
        File home = Jenkins.get().getRootDir();
        for (String earlier :
                Util.createFileSet(home, SET_ASIDE).getDirectoryScanner().getIncludedFiles()) {
            reasons.put(home.toPath().resolve(earlier), "Set aside before Jenkins last started");
        }
    }

    /**
     * Fills an object from its file, if it has one.
     *
     * @return false if the file had to be set aside, and the object may be half filled
     */
    public static boolean load(XmlFile file, Object into, Validation validation) {
        try {
            if (file.exists()) {
                file.unmarshal(into);
                validation.run();
            }
            return true;
        } catch (IOException | RuntimeException e) {
            setAside(file.getFile().toPath(), e);
            return false;
        }
    }

    /** Renames the file to {@code NAME.unreadable}. It never fails, so that the caller can go on without the file. */
    public static void setAside(Path file, Exception cause) {
        Path place = file;
        try {
            place = Files.move(file, Path.of(file + SUFFIX), StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
        LOGGER.log(Level.WARNING, cause, () -> "Going on without " + file + ", which cannot be read");
        ExtensionList.lookupSingleton(DamagedFiles.class).reasons.put(place, ReportLimits.text(cause.toString()));
    }

    /** Why each could not be read. */
    public Map<Path, String> getFiles() {
        reasons.keySet().removeIf(Files::notExists);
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
        return HttpResponses.redirectViaContextPath("/manage");
    }

    @Override
    public boolean isActivated() {
        return !getFiles().isEmpty();
    }

    @Override
    public String getDisplayName() {
        return "Damaged gpu-ci files";
    }
}
