package io.jenkins.plugins.gpuci.cli.support;

import java.io.IOException;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.codehaus.plexus.util.DirectoryScanner;

/** Selects and copies files as Jenkins's steps do. Symbolic links are copied as links. */
public final class FileSets {
    private FileSets() {}

    /** The files that comma-separated Ant patterns select, relative to the folder. */
    public static List<String> match(Path folder, String includes, String excludes) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        DirectoryScanner scanner = new DirectoryScanner();
        scanner.setBasedir(folder.toFile());
        scanner.setIncludes(includes.split(","));
        scanner.setExcludes(excludes.isBlank() ? null : excludes.split(","));
        scanner.addDefaultExcludes();
        scanner.scan();
        return Stream.of(scanner.getIncludedFiles()).sorted().toList();
    }

    /** The copies keep the originals' times. */
    public static void copy(Path from, List<String> names, Path to) throws IOException {
        copy(
                from,
                names,
                to,
                LinkOption.NOFOLLOW_LINKS,
                StandardCopyOption.REPLACE_EXISTING,
                StandardCopyOption.COPY_ATTRIBUTES);
    }

    /** The copies get the present time, as files do that git checks out. */
    public static void copyAsNew(Path from, List<String> names, Path to) throws IOException {
        copy(from, names, to, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.REPLACE_EXISTING);
    }

    private static void copy(Path from, List<String> names, Path to, CopyOption... options) throws IOException {
        Files.createDirectories(to);
        for (String name : names) {
            Path target = to.resolve(name);
            PathUtils.createParentDirectories(target);
            Files.copy(from.resolve(name), target, options);
        }
    }
}
