package io.jenkins.plugins.gpuci.cli.run.build;

import io.jenkins.plugins.gpuci.cli.support.FileSets;
import io.jenkins.plugins.gpuci.engine.cell.cmake.BuildRecipe;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;

/**
 * A workspace that starts empty, like any other, so that nothing of the last run is there by accident. Two things are
 * brought back from that run: the times of unchanged sources, and the build folders.
 */
public final class KeptWorkspace {
    private final ClaimedFolder home;
    private final Path path;
    private final Path previous;
    private final Path builds;
    private final Instant start = Instant.now();
    private final Set<Path> restored = new HashSet<>();

    KeptWorkspace(ClaimedFolder home) {
        this.home = home;
        this.path = home.path().resolve("workspace");
        this.previous = home.path().resolve("previous");
        this.builds = home.path().resolve("builds");
    }

    /** Build folders are put by until they are asked for, so a run that fails early does not lose them. */
    Path clear() throws IOException {
        Files.createDirectories(builds);
        Folders.delete(Path.of(path + "@tmp"));
        for (Path last : List.of(path, Path.of(path + "@hidden"))) {
            if (Files.exists(last)) {
                Folders.delete(previous);
                Files.move(last, previous);
            }
        }
        for (String recipe : FileSets.match(previous, "*/**/" + BuildRecipe.FILE, "")) {
            Path folder = Folders.parent(previous.resolve(recipe));
            if (Files.isDirectory(folder)) {
                Path place = placeOf(previous.relativize(folder));
                Folders.delete(place);
                Files.move(folder, place);
            }
        }
        return path;
    }

    boolean holds(Path file) {
        return file.startsWith(path) || file.startsWith(path + "@tmp");
    }

    /** For a file just checked out. Its content decides: an edit may come with an old time, and a new time with none. */
    public void backdateIfUnchanged(Path file) throws IOException {
        Path earlier = previous.resolve(path.relativize(file));
        if (Files.isSymbolicLink(file)) {
            // make goes by the time of what a link leads to, which may be older than what was built from another.
            if (!Files.isSymbolicLink(earlier)
                    || !Files.readSymbolicLink(earlier).equals(Files.readSymbolicLink(file))) {
                Folders.delete(builds);
            }
        } else if (Files.isRegularFile(earlier, LinkOption.NOFOLLOW_LINKS) && Files.mismatch(earlier, file) < 0) {
            Files.setLastModifiedTime(file, Files.getLastModifiedTime(earlier));
        }
    }

    /** Returns whether there was one to bring back. What this run has put there already is never replaced. */
    public boolean restore(Path folder) throws IOException {
        Path place = placeOf(path.relativize(folder));
        if (!Files.isDirectory(place) || !Folders.list(folder).isEmpty()) {
            Folders.delete(place);
            return false;
        }
        PathUtils.createParentDirectories(folder);
        Files.move(place, folder, StandardCopyOption.REPLACE_EXISTING);
        restored.add(folder);
        return true;
    }

    /** Whether an earlier run wrote it. */
    public boolean isLeftOver(Path file) throws IOException {
        return restored.stream().anyMatch(file::startsWith)
                && Files.getLastModifiedTime(file).toInstant().isBefore(start);
    }

    private Path placeOf(Path relative) {
        return builds.resolve(Sha256.of(relative.toString()));
    }

    void close() throws IOException {
        home.close();
    }
}
