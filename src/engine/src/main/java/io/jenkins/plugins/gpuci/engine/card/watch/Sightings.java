package io.jenkins.plugins.gpuci.engine.card.watch;

import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * What a watch has seen, for the one that follows it when an agent's process or connection has ended. On Linux, nanoTime
 * is the same in every process until the machine restarts, so it is kept with the temporary files.
 *
 * @param opened by the card's place
 */
record Sightings(Map<String, Event> opened, Event trespass) {
    private static final Logger LOGGER = Logger.getLogger(Sightings.class.getName());

    record Event(String text, long time) {
        static final Event NEVER = new Event("", Long.MIN_VALUE);

        String since(long start) {
            return time >= start ? text : "";
        }
    }

    static Sightings saved(String mark) {
        try {
            return Json.MAPPER.readValue(fileOf(mark).toFile(), Sightings.class);
        } catch (IOException none) {
            return new Sightings(Map.of(), Event.NEVER);
        }
    }

    void save(String mark) {
        try {
            Path draft = Files.createTempFile("gpu-ci-watch-", null);
            try {
                Json.MAPPER.writeValue(draft.toFile(), this);
                Files.move(draft, fileOf(mark), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            LOGGER.log(Level.FINE, "Could not save what a watch has seen", e);
        }
    }

    static void discard(String mark) {
        try {
            Files.deleteIfExists(fileOf(mark));
        } catch (IOException e) {
            LOGGER.log(Level.FINE, "Could not remove what a watch had seen", e);
        }
    }

    /** A mark may come from a build's variables, so it is no name for a file. */
    private static Path fileOf(String mark) {
        return Path.of(System.getProperty("java.io.tmpdir"), "gpu-ci-watch-" + LeaseMark.of(mark) + ".json");
    }
}
