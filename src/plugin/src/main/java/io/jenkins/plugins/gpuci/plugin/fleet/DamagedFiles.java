package io.jenkins.plugins.gpuci.plugin.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.AdministrativeMonitor;
import io.jenkins.plugins.gpuci.engine.gpu.ReportLimits;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jenkinsci.Symbol;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.verb.POST;

/** Moves a file of this plugin that cannot be read out of the way, and tells administrators until it is deleted. */
@Extension
@Symbol("damagedGpuFiles")
public final class DamagedFiles extends AdministrativeMonitor {
    private static final Logger LOGGER = Logger.getLogger(DamagedFiles.class.getName());
    private static final String SUFFIX = ".unreadable";

    private final Map<Path, String> reasons = new ConcurrentSkipListMap<>();

    public DamagedFiles() {
        super("gpu-ci-damaged-files");
        File[] earlier = Jenkins.get()
                .getRootDir()
                .listFiles((home, name) -> name.startsWith("gpu-ci-") && name.endsWith(SUFFIX));
        for (File file : Objects.requireNonNullElse(earlier, new File[0])) {
            reasons.put(file.toPath(), "Set aside before Jenkins last started");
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
