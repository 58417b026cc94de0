package io.jenkins.plugins.gpuci.engine.lease.file;

import com.fasterxml.jackson.core.JacksonException;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A {@code gpu-ci} that holds cards or waits for them, as it is shown to people. No lease depends on it.
 *
 * @param directory where it was started
 * @param wants its request, in words
 */
public record Requester(long pid, String user, String directory, String wants, long sinceEpochMillis) {

    static Requester thisProcess(String wants) {
        return new Requester(
                ProcessHandle.current().pid(),
                System.getProperty("user.name"),
                System.getProperty("user.dir"),
                wants,
                System.currentTimeMillis());
    }

    /** Empty also for a file that is just being written. */
    static Optional<Requester> in(Path file) throws IOException {
        try {
            return Optional.of(Json.MAPPER.readValue(Files.readAllBytes(file), Requester.class));
        } catch (NoSuchFileException | JacksonException unknown) {
            return Optional.empty();
        }
    }
}
