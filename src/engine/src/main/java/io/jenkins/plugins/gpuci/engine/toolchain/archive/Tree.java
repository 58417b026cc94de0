package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A toolchain being put together from unpacked archives.
 *
 * <p>Symbolic links are made last, each straight to a place in the tree and never in the place of a folder, so no
 * combination of archives can lead out of it.
 */
public final class Tree {
    private final Path root;
    private final Map<String, String> links = new TreeMap<>();
    private final Map<String, Path> hostLinks = new TreeMap<>();
    private final Set<Path> folders = new HashSet<>();
    private long sharedBytes;

    /** Says where a path of an archive belongs in the tree. */
    @FunctionalInterface
    public interface PathMapping {
        PathMapping AS_IS = Optional::of;
        PathMapping WITHOUT_TOP_FOLDER = below("[^/]+");

        /** Empty to leave it out. */
        Optional<String> place(String path);

        /** Takes only what is below a folder, given as a regular expression. */
        static PathMapping below(String folder) {
            Pattern pattern = Pattern.compile("(?:" + folder + ")(?:/|$)");
            return path -> {
                Matcher prefix = pattern.matcher(path);
                return prefix.lookingAt() ? Optional.of(path.substring(prefix.end())) : Optional.empty();
            };
        }
    }

    public Tree(Path root) throws IOException {
        this.root = Files.createDirectories(root);
    }

    public Path root() {
        return root;
    }

    /** Adds an archive's files. Where two archives have one path, such as {@code LICENSE}, the first keeps it. */
    public void add(Unpacked archive, PathMapping placement) throws IOException {
        for (String file : archive.files()) {
            Optional<String> place = placement.place(file);
            if (place.isPresent() && !has(place.get())) {
                addFile(archive.folder().resolve(file), place.get());
            }
        }
        archive.links().forEach((link, target) -> placement
                .place(link)
                .ifPresent(from -> placement.place(target).ifPresent(to -> link(from, to))));
    }

    private void addFile(Path original, String path) throws IOException {
        if (Folders.linkOrCopy(original, withParent(path))) {
            sharedBytes += Files.size(original);
        }
    }

    public void write(String path, String text) throws IOException {
        // Never in place: the file may be shared with other toolchains.
        Folders.delete(root.resolve(path));
        Files.writeString(withParent(path), text);
    }

    /** Asks for a symbolic link, unless something else takes its place. Both paths are relative to the root. */
    public void link(String path, String target) {
        if (!path.isEmpty()) {
            links.putIfAbsent(path, target);
        }
    }

    /** As {@link #link}, if the target is there. */
    public void linkIfThere(String path, String target) {
        if (has(target)) {
            link(path, target);
        }
    }

    /** Asks for a link in one folder to each file, folder and link of another whose name matches a regular expression. */
    public void linkEach(String into, String from, String names) {
        Stream<String> linked = links.keySet().stream()
                .filter(path -> path.startsWith(from + "/"))
                .map(path -> path.substring(from.length() + 1));
        Stream.concat(Folders.list(root.resolve(from)).stream().map(Folders::name), linked)
                .filter(name -> !name.contains("/") && name.matches(names))
                .toList()
                .forEach(name -> link(into + "/" + name, from + "/" + name));
    }

    /** Asks for a link to something of this machine's. That is for a recipe to decide, never for an archive. */
    public void linkToHost(String path, Path target) {
        hostLinks.put(path, target);
    }

    /** Whether a file or folder is there. Links are not, until {@link #finish}. */
    public boolean has(String path) {
        return Files.exists(root.resolve(path), LinkOption.NOFOLLOW_LINKS);
    }

    /** The bytes that take no room of their own, being hard links. */
    public long sharedBytes() {
        return sharedBytes;
    }

    /** Makes the links. Add nothing from an archive afterwards. */
    public void finish() throws IOException {
        Map<String, Path> all = new TreeMap<>(hostLinks);
        links.forEach((path, target) ->
                all.putIfAbsent(path, Folders.parent(root.resolve(path)).relativize(root.resolve(target))));
        for (String path : all.keySet()) {
            withParent(path);
        }
        for (Map.Entry<String, Path> link : all.entrySet()) {
            if (!has(link.getKey())) {
                Path target = link.getValue().toString().isEmpty() ? Path.of(".") : link.getValue();
                Files.createSymbolicLink(root.resolve(link.getKey()), target);
            }
        }
    }

    private Path withParent(String path) throws IOException {
        Path file = root.resolve(path);
        if (folders.add(Folders.parent(file))) {
            Files.createDirectories(Folders.parent(file));
        }
        return file;
    }
}
