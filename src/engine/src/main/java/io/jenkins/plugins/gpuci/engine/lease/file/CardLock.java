package io.jenkins.plugins.gpuci.engine.lease.file;

import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A card's lock, which the system frees when its holder dies, and the mark of its last lease, which stays until that
 * lease's processes are gone. They are two files, since Windows lets nobody else read a locked one.
 */
record CardLock(Path folder, String name) {
    Optional<ExclusiveLock> tryAcquire() throws IOException {
        return ExclusiveLock.tryAcquire(file(".lock"));
    }

    boolean isHeld() throws IOException {
        return ExclusiveLock.isHeld(file(".lock"));
    }

    /** Of its last lease. */
    Optional<Requester> holder() throws IOException {
        return Requester.in(file(".holder"));
    }

    Optional<String> mark() throws IOException {
        try {
            return Optional.of(Files.readString(file(".mark"), StandardCharsets.ISO_8859_1));
        } catch (NoSuchFileException clean) {
            return Optional.empty();
        }
    }

    void record(String mark, Requester holder) throws IOException {
        Json.MAPPER.writeValue(file(".holder").toFile(), holder);
        Files.writeString(file(".mark"), mark);
    }

    void forgetMark() throws IOException {
        Files.deleteIfExists(file(".mark"));
        Files.deleteIfExists(file(".holder"));
    }

    private Path file(String ending) {
        return folder.resolve(name + ending);
    }
}
