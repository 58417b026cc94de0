package io.jenkins.plugins.gpuci.plugin.tools;

import hudson.Extension;
import hudson.ExtensionList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The holds whose agents were gone when their builds let go. Nothing says which agents share a store, so each is asked
 * before it installs, which is when a hold could keep it from making room.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class StrandedHolds {
    private static final Logger LOGGER = Logger.getLogger(StrandedHolds.class.getName());

    /** A store that went with its agent never answers for its holds. The oldest are left to lapse. */
    private static final int MOST = 1000;

    private final Path file = Jenkins.get().getRootDir().toPath().resolve("gpu-ci-stranded-holds.txt");
    private final Set<String> names = new LinkedHashSet<>();

    public StrandedHolds() {
        try {
            if (Files.exists(file)) {
                names.addAll(Files.readAllLines(file));
            }
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, e, () -> "The holds in " + file + " are left to lapse");
        }
    }

    static StrandedHolds get() {
        return ExtensionList.lookupSingleton(StrandedHolds.class);
    }

    synchronized void add(String name) {
        names.add(name);
        if (names.size() > MOST) {
            names.remove(names.iterator().next());
        }
        save();
    }

    /** A failure is not the asking build's. */
    void releaseThoseIn(AgentStore store) throws InterruptedException {
        List<String> stranded = all();
        try {
            if (!stranded.isEmpty()) {
                forget(store.release(stranded));
            }
        } catch (IOException e) {
            LOGGER.log(Level.FINE, "Could not release the holds of agents that are gone", e);
        }
    }

    synchronized List<String> all() {
        return List.copyOf(names);
    }

    private synchronized void forget(List<String> released) {
        if (names.removeAll(released)) {
            save();
        }
    }

    private void save() {
        try {
            Files.write(file, names);
        } catch (IOException e) {
            LOGGER.log(Level.WARNING, e, () -> "Could not write " + file);
        }
    }
}
