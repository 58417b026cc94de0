package io.jenkins.plugins.gpuci.engine.host;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** File operations that read-only trees need on every system. */
public final class Folders {
    private static final Set<PosixFilePermission> READABLE = PosixFilePermissions.fromString("r--r--r--");
    private static final Set<PosixFilePermission> RUNNABLE = PosixFilePermissions.fromString("r-xr-xr-x");

    private Folders() {}

    public static Path parent(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    public static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** With forward slashes on every system. */
    public static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** A folder's entries in order of name; none if it is missing or unreadable. */
    public static List<Path> list(Path folder) {
        String[] names = folder.toFile().list();
        return names == null
                ? List.of()
                : Arrays.stream(names).sorted().map(folder::resolve).toList();
    }

    /** Whether it is a folder and no link to one. Java takes a junction on Windows for a folder, and for "other" too. */
    private static boolean isOwnFolder(Path path) {
        try {
            BasicFileAttributes entry =
                    Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            return entry.isDirectory() && !entry.isOther();
        } catch (IOException missing) {
            return false;
        }
    }

    /** The bytes in a tree's regular files. It may change meanwhile. */
    public static long size(Path path) {
        return size(path, file -> true);
    }

    public static long size(Path path, Predicate<Path> counted) {
        if (isOwnFolder(path)) {
            return list(path).stream().mapToLong(entry -> size(entry, counted)).sum();
        }
        return Files.isSymbolicLink(path) || !counted.test(path)
                ? 0
                : path.toFile().length();
    }

    /** Returns whether the two names now share one file. */
    public static boolean linkOrCopy(Path original, Path copy) throws IOException {
        try {
            Files.createLink(copy, original);
            return true;
        } catch (UnsupportedOperationException | FileSystemException noHardLinks) {
            Files.copy(original, copy, StandardCopyOption.COPY_ATTRIBUTES);
            return false;
        }
    }

    public static void makeReadOnly(Path file, boolean executable) throws IOException {
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(file, executable ? RUNNABLE : READABLE);
        } else if (Files.isRegularFile(file)) {
            Files.setAttribute(file, "dos:readonly", true);
        }
    }

    public static void makeWritable(Path file) throws IOException {
        if (!Files.isWritable(file) && !file.toFile().setWritable(true)) {
            throw new AccessDeniedException(file.toString());
        }
    }

    /** Whether a file or folder can be changed or, if it is missing, made. */
    public static boolean canBeWritten(Path path) {
        Path parent = path.getParent();
        return Files.exists(path) || parent == null ? Files.isWritable(path) : canBeWritten(parent);
    }

    /** Returns whether this user was allowed to. */
    public static boolean touchIfOwn(Path path) {
        return setTimeIfOwn(path, FileTime.from(Instant.now()));
    }

    /** Returns whether this user was allowed to. */
    public static boolean setTimeIfOwn(Path path, FileTime time) {
        return path.toFile().setLastModified(time.toMillis());
    }

    /** A folder in a tree that is another user's, and that a user could therefore not empty. */
    public static Optional<Path> foreignFolder(Path tree, UserPrincipal user) throws IOException {
        if (!isOwnFolder(tree)) {
            return Optional.empty();
        }
        if (!Files.isWritable(tree) && !Files.getOwner(tree).equals(user)) {
            return Optional.of(tree);
        }
        for (Path entry : list(tree)) {
            Optional<Path> foreign = foreignFolder(entry, user);
            if (foreign.isPresent()) {
                return foreign;
            }
        }
        return Optional.empty();
    }

    /** Removes a file or a tree, read-only or not, without following links. */
    public static void delete(Path path) throws IOException {
        List<Path> left = deleteUnlessInUse(path);
        if (!left.isEmpty()) {
            throw inUse(left.get(0));
        }
    }

    /** As {@link #delete}, but leaves what Windows keeps for a running program, and returns that. */
    public static List<Path> deleteUnlessInUse(Path path) throws IOException {
        List<Path> left = new ArrayList<>();
        if (isOwnFolder(path)) {
            makeWritable(path);
            for (Path entry : list(path)) {
                left.addAll(deleteUnlessInUse(entry));
            }
        }
        try {
            if (left.isEmpty()) {
                deleteEntry(path);
            }
            return left;
        } catch (FileSystemException refusal) {
            if (!meansInUse(refusal)) {
                throw refusal;
            }
            return List.of(path);
        }
    }

    /** Windows denies access to a running program, and reports an open file by no class of its own. */
    public static boolean meansInUse(FileSystemException refusal) {
        return Os.current() == Os.WINDOWS
                && (refusal instanceof AccessDeniedException
                        || refusal instanceof DirectoryNotEmptyException
                        || refusal.getClass() == FileSystemException.class);
    }

    public static GpuCiException inUse(Path path) {
        return new GpuCiException(path + " cannot be removed while a program uses it. End that program.");
    }

    /** Windows deletes no read-only file, and its hard links share that mark, so it is put back before the file goes. */
    private static void deleteEntry(Path path) throws IOException {
        if (Os.current() != Os.WINDOWS
                || !Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                || path.toFile().canWrite()) {
            Files.deleteIfExists(path);
            return;
        }
        Files.setAttribute(path, "dos:readonly", false);
        Closeable lastUse;
        try {
            lastUse = Files.newByteChannel(path, StandardOpenOption.DELETE_ON_CLOSE);
        } finally {
            makeReadOnly(path, false);
        }
        lastUse.close();
    }
}
