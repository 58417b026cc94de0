package io.jenkins.plugins.gpuci.engine.cell.cache;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.host.SystemFiles;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A job's workspace, moved for a cell's duration to a path that all of its project's branches have. Compilers write
 * paths into programs, so only builds at one path can share objects. The files stay the job's own, and go back to it.
 *
 * @param home the job's workspace
 * @param path where its files are meanwhile
 */
public record CellWorkspace(String home, String path) implements Serializable {
    private static final int LONGEST_NAME = 40;
    private static final int DIGEST_DIGITS = 8;

    /** @param number 1, or more if earlier ones are taken by builds of the same cell */
    public static CellWorkspace of(String home, String project, String cell, int number) {
        // Jenkins has its own uses for @2 and @tmp, which a cell could be called.
        String name = plain(project) + "@cell-" + plain(cell) + (number == 1 ? "" : "@" + number);
        return new CellWorkspace(home, home.substring(0, home.lastIndexOf('/') + 1) + name);
    }

    /** Safe in any build tool's hands, and still unlike any other name. */
    private static String plain(String name) {
        String plain = name.replaceAll("[^\\w.-]", "_");
        return plain.equals(name) && name.length() <= LONGEST_NAME
                ? name
                : plain.substring(0, Math.min(plain.length(), LONGEST_NAME)) + "-"
                        + Sha256.of(name).substring(0, DIGEST_DIGITS);
    }

    public String temporary() {
        return path + "@tmp";
    }

    /** Whether a build is at work in this folder as a cell. */
    public static boolean isTaken(String path) {
        return Files.exists(ownerFile(path));
    }

    /** Who has each path in a folder of workspaces. */
    public static Map<String, String> ownersIn(Path folder) {
        Map<String, String> owners = new HashMap<>();
        for (Path entry : Folders.list(folder)) {
            String path = entry.toString().replaceFirst("@owner$", "");
            if (entry.equals(ownerFile(path))) {
                SystemFiles.firstLine(entry).ifPresent(owner -> owners.put(path, owner));
            }
        }
        return owners;
    }

    /** Kept outside the folders that a container is given. */
    private static Path ownerFile(String path) {
        return Path.of(path + "@owner");
    }

    /**
     * Moves the files here, unless another has the path. It is safe to repeat.
     *
     * @param ended an owner that is known to be gone, whose files may be removed
     * @return who has the path now
     * @throws IOException if the files cannot be moved, and so are where they were
     */
    public String take(String owner, String ended) throws IOException {
        synchronized (CellWorkspace.class) {
            Optional<String> present = SystemFiles.firstLine(ownerFile(path)).filter(other -> !other.equals(ended));
            if (present.isPresent()) {
                return present.get();
            }
            Folders.delete(Path.of(temporary()));
            Folders.delete(Path.of(path));
            Files.createDirectories(Path.of(temporary()));
            Files.move(Files.createDirectories(Path.of(home)), Path.of(path), StandardCopyOption.ATOMIC_MOVE);
            Files.writeString(ownerFile(path), owner);
            return owner;
        }
    }

    /**
     * Frees the path. It is safe to repeat.
     *
     * @param keep whether the files go back, which they cannot once the job's workspace may be another build's
     */
    public void giveBack(String owner, boolean keep) throws IOException {
        synchronized (CellWorkspace.class) {
            if (SystemFiles.firstLine(ownerFile(path)).equals(Optional.of(owner))) {
                if (keep
                        && Files.exists(Path.of(path))
                        && Folders.list(Path.of(home)).isEmpty()) {
                    Files.move(Path.of(path), Path.of(home), StandardCopyOption.ATOMIC_MOVE);
                }
                Folders.delete(Path.of(temporary()));
                Folders.delete(Path.of(path));
                // Last, since another agent that shares the folder may take the path at once.
                Files.delete(ownerFile(path));
            }
        }
    }
}
