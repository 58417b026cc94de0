package io.jenkins.plugins.gpuci.engine.filelease;

import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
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
        return ExclusiveLock.tryAcquire(folder.resolve(name + ".lock"));
    }

    Optional<String> mark() throws IOException {
        try {
            return Optional.of(Files.readString(markFile(), StandardCharsets.ISO_8859_1));
        } catch (NoSuchFileException clean) {
            return Optional.empty();
        }
    }

    void record(String mark) throws IOException {
        Files.writeString(markFile(), mark);
    }

    void forgetMark() throws IOException {
        Files.deleteIfExists(markFile());
    }

    private Path markFile() {
        return folder.resolve(name + ".mark");
    }
}
