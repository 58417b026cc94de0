package io.jenkins.plugins.gpuci.engine.filelease;

import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The requests that have no cards yet. Each has a numbered lock, and so leaves the list however its process ends. */
record WaiterLocks(Path leases) {
    /** Lists a request until the result is closed. Numbers are used again, since a lock's file cannot safely be deleted. */
    ExclusiveLock add(Requester requester) throws IOException {
        Files.createDirectories(folder());
        for (int number = 0; ; number++) {
            Optional<ExclusiveLock> place = ExclusiveLock.tryAcquire(file(number, ".lock"));
            if (place.isPresent()) {
                try {
                    requester.writeTo(file(number, ".json"));
                } catch (IOException failure) {
                    place.get().close();
                    throw failure;
                }
                return place.get();
            }
        }
    }

    /** The one that has waited longest first. */
    List<Requester> all() throws IOException {
        List<Requester> waiting = new ArrayList<>();
        for (int number = 0; Files.exists(file(number, ".lock")); number++) {
            if (ExclusiveLock.isHeld(file(number, ".lock"))) {
                Requester.in(file(number, ".json")).ifPresent(waiting::add);
            }
        }
        waiting.sort(Comparator.comparingLong(Requester::sinceEpochMillis));
        return waiting;
    }

    private Path file(int number, String ending) {
        return folder().resolve(number + ending);
    }

    private Path folder() {
        return leases.resolve("waiters");
    }
}
