package io.jenkins.plugins.gpuci.cli.run.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Where one run keeps its workspaces, logs, stashes and artifacts. It stays until the project's next run. */
public final class RunFolder implements AutoCloseable {
    private final Path path;
    private final Closeable claim;
    private final Optional<KeptWorkspaces> kept;
    private int workspaces;
    private final Map<String, Integer> logs = new HashMap<>();

    private RunFolder(Path path, Closeable claim, Optional<KeptWorkspaces> kept) {
        this.path = path;
        this.claim = claim;
        this.kept = kept;
    }

    /** Takes and empties the job's first folder that no other run is using. A dry run only names one. */
    public static RunFolder claim(Path parent, RunRequest request) throws IOException {
        if (request.dryRun()) {
            return new RunFolder(parent.resolve(request.jobName()), () -> {}, Optional.empty());
        }
        ClaimedFolder folder = ClaimedFolder.firstEmptied(parent, request.jobName());
        KeptWorkspaces kept = new KeptWorkspaces(parent.resolve(request.jobName() + "@incremental"), request.project());
        return new RunFolder(
                Files.createDirectory(folder.path()),
                folder,
                request.incremental() ? Optional.of(kept) : Optional.empty());
    }

    public Path path() {
        return path;
    }

    /** Where the workspaces are instead, if the run is incremental. */
    public Optional<Path> keptIn() {
        return kept.map(KeptWorkspaces::parent);
    }

    /** Whether the file is the run's to delete. */
    public boolean holds(Path file) {
        return file.startsWith(path) || kept(file).isPresent();
    }

    /** The workspace that the file is in, if the run is incremental. */
    public Optional<KeptWorkspace> kept(Path file) {
        return kept.flatMap(all -> all.around(file));
    }

    Path nextWorkspace(List<String> stages) throws IOException {
        return kept.isPresent() ? kept.get().next(stages) : path.resolve(FileNames.numbered("workspace", ++workspaces));
    }

    public Path nextLog(String cell) {
        String name = FileNames.resembling(cell);
        int number = logs.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum);
        return path.resolve("logs").resolve(FileNames.numbered(name, number) + ".log");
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
        try (claim) {
            if (kept.isPresent()) {
                kept.get().close();
            }
        }
    }
}
