package io.jenkins.plugins.gpuci.engine.lease.file;

import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A folder of numbered JSON files. Each counts while its lock is held, and so lapses however its process ends. */
record Notices(Path folder, String lockEnding) {
    static Notices ofWaiters(Path leases) {
        return new Notices(leases.resolve("waiters"), ".lock");
    }

    /** Stands until the result is closed. Numbers are used again, since a lock's file cannot safely be deleted. */
    ExclusiveLock post(Object notice) throws IOException {
        Files.createDirectories(folder);
        for (int number = 0; ; number++) {
            Optional<ExclusiveLock> place = ExclusiveLock.tryAcquire(folder.resolve(number + lockEnding));
            if (place.isPresent()) {
                try {
                    Json.MAPPER.writeValue(folder.resolve(number + ".json").toFile(), notice);
                } catch (IOException failure) {
                    place.get().close();
                    throw failure;
                }
                return place.get();
            }
        }
    }

    /** The files of those that still stand. */
    List<Path> standing() throws IOException {
        List<Path> files = new ArrayList<>();
        for (int number = 0; Files.exists(folder.resolve(number + lockEnding)); number++) {
            if (ExclusiveLock.isHeld(folder.resolve(number + lockEnding))) {
                files.add(folder.resolve(number + ".json"));
            }
        }
        return files;
    }
}
