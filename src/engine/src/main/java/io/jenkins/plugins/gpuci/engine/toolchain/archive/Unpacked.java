package io.jenkins.plugins.gpuci.engine.toolchain.archive;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The contents of an archive. Its symbolic links exist only in this list, so nothing can be written through one.
 *
 * @param files every regular file, relative to the folder and with forward slashes
 * @param links the target of each link, both relative to the folder
 */
public record Unpacked(Path folder, List<String> files, Map<String, String> links, long bytes) {

    /** Describes a folder that another program filled, leaving out links that lead elsewhere. */
    public static Unpacked scan(Path folder) throws IOException {
        List<String> files = new ArrayList<>();
        Map<String, String> links = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                if (Files.isSymbolicLink(path)) {
                    Path target =
                            path.resolveSibling(Files.readSymbolicLink(path)).normalize();
                    if (target.startsWith(folder)) {
                        links.put(relative(folder, path), relative(folder, target));
                    }
                } else if (Files.isRegularFile(path)) {
                    files.add(relative(folder, path));
                }
            }
        }
        return new Unpacked(folder, files, links, Folders.size(folder));
    }

    private static String relative(Path folder, Path path) {
        return Folders.slashed(folder.relativize(path));
    }
}
