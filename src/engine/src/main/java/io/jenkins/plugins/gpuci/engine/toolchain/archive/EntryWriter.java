package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Writes an archive's entries into a folder, refusing any that would leave it or pass the limits. */
final class EntryWriter {
    private static final int ENTRY_LIMIT = 250_000;
    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:.*", Pattern.DOTALL);

    private final String archive;
    private final Path folder;
    private final long limitBytes;
    private final Set<String> files = new LinkedHashSet<>();
    private final Map<String, String> links = new TreeMap<>();
    private final Set<Path> folders = new HashSet<>();
    private final byte[] buffer = new byte[1 << 16];
    private long bytes;
    private int entries;

    EntryWriter(String archive, Path folder, long limitBytes) {
        this.archive = archive;
        this.folder = folder;
        this.limitBytes = limitBytes;
    }

    /** Folders are made for what they hold, but an entry for one is still checked. */
    void directory(String name) throws IOException {
        admit(name);
    }

    /** @param statedSize allows a quick refusal; what is really read is counted too */
    void file(String name, long statedSize, boolean executable, InputStream content) throws IOException {
        requireRoom(statedSize);
        Path file = newFile(name);
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
            for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("Unpacking " + archive + " was stopped");
                }
                requireRoom(count);
                bytes += count;
                out.write(buffer, 0, count);
            }
        }
        Folders.makeReadOnly(file, executable);
    }

    void hardLink(String name, String target) throws IOException {
        String original = resolve("", target, "the link " + name);
        if (!files.contains(original)) {
            throw new RefusedArchive(archive, "the link " + name + " names " + target + ", which it does not hold");
        }
        if (!original.equals(resolve("", name, name))) {
            Folders.linkOrCopy(folder.resolve(original), newFile(name));
        }
    }

    /** @param rooted whether the folder stands for {@code /}, as in a package, so that absolute targets are inside */
    void symbolicLink(String name, String target, boolean rooted) throws IOException {
        String link = admit(name);
        String what = "the link " + name + " -> " + target;
        String parent = link.substring(0, link.lastIndexOf('/') + 1);
        links.put(
                link,
                rooted && target.startsWith("/")
                        ? resolve("", target.replaceFirst("^/+", ""), what)
                        : resolve(parent, target, what));
    }

    void special(String name) throws RefusedArchive {
        throw new RefusedArchive(archive, name + " is a device or a pipe");
    }

    Unpacked result() {
        return new Unpacked(folder, new ArrayList<>(files), links, bytes);
    }

    private Path newFile(String name) throws IOException {
        String relative = admit(name);
        if (relative.isEmpty()) {
            throw new RefusedArchive(archive, "a file has no name");
        }
        Path file = folder.resolve(relative);
        Path parent = Folders.parent(file);
        if (folders.add(parent)) {
            Files.createDirectories(parent);
        }
        // As with tar, the later of two entries wins.
        if (!files.add(relative)) {
            Folders.delete(file);
        }
        return file;
    }

    private String admit(String name) throws RefusedArchive {
        if (++entries > ENTRY_LIMIT) {
            throw new RefusedArchive(archive, "it has more than " + ENTRY_LIMIT + " entries");
        }
        return resolve("", name, "the entry " + name);
    }

    /** Follows a path from a folder of the archive by its text alone, the same way on every system. */
    private String resolve(String from, String path, String what) throws RefusedArchive {
        String slashed = path.replace('\\', '/');
        boolean leaves = slashed.startsWith("/") || slashed.contains("\0");
        Deque<String> parts = new ArrayDeque<>();
        for (String part : (from + slashed).split("/")) {
            if (part.equals("..")) {
                leaves |= parts.pollLast() == null;
            } else if (!part.isEmpty() && !part.equals(".")) {
                leaves |= DRIVE.matcher(part).matches();
                parts.add(part);
            }
        }
        if (leaves) {
            throw new RefusedArchive(archive, what + " leaves the tree");
        }
        return String.join("/", parts);
    }

    private void requireRoom(long more) throws RefusedArchive {
        if (more > limitBytes - bytes) {
            throw new RefusedArchive(archive, "it unpacks to more than its limit of " + Sizes.format(limitBytes));
        }
    }
}
