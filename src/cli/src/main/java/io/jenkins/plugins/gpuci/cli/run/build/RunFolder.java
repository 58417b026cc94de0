package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/** Where one run keeps its workspaces, stashes and artifacts. It stays until the project's next run. */
public final class RunFolder implements AutoCloseable {
    private final Path path;
    private final ExclusiveLock lock;
    private int workspaces;

    private RunFolder(Path path, ExclusiveLock lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Names a folder and touches nothing, for a dry run. */
    public static RunFolder imagine(Path parent, String jobName) {
        return new RunFolder(parent.resolve(jobName), null);
    }

    /** Takes and empties the job's first folder that no other run is using. */
    public static RunFolder claim(Path parent, String jobName) throws IOException {
        Files.createDirectories(parent);
        for (int attempt = 1; ; attempt++) {
            Path path = parent.resolve(numbered(jobName, attempt));
            Optional<ExclusiveLock> lock = ExclusiveLock.tryAcquire(Path.of(path + ".lock"));
            if (lock.isPresent()) {
                Folders.delete(path);
                return new RunFolder(Files.createDirectory(path), lock.get());
            }
        }
    }

    private static String numbered(String name, int number) {
        return number == 1 ? name : name + "@" + number;
    }

    public Path path() {
        return path;
    }

    public Path nextWorkspace() {
        return path.resolve(numbered("workspace", ++workspaces));
    }

    public Path artifacts() {
        return path.resolve("artifacts");
    }

    public Path stash(String name) {
        return path.resolve("stashes")
                .resolve(UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8))
                        .toString());
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }
}
