package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A folder that no other process has until this one closes it, or ends. */
record ClaimedFolder(Path path, ExclusiveLock lock) implements Closeable {
    /** The first of NAME, NAME@2 and so on that is free, with whatever it holds. */
    static ClaimedFolder firstFree(Path parent, String name) throws IOException {
        return first(parent, name, false);
    }

    /** The first that is free and could be deleted. On Windows, a process that an earlier run left prevents that. */
    static ClaimedFolder firstEmptied(Path parent, String name) throws IOException {
        return first(parent, name, true);
    }

    private static ClaimedFolder first(Path parent, String name, boolean emptied) throws IOException {
        Files.createDirectories(parent);
        for (int attempt = 1; ; attempt++) {
            Path path = parent.resolve(FileNames.numbered(name, attempt));
            Optional<ExclusiveLock> lock = ExclusiveLock.tryAcquire(Path.of(path + ".lock"));
            if (lock.isPresent()) {
                if (!emptied || Folders.deleteUnlessInUse(path).isEmpty()) {
                    return new ClaimedFolder(path, lock.get());
                }
                lock.get().close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
