package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files that the build tools' rules name, such as compilers, headers and a package's CMake scripts.
 *
 * @param files those that the first agent has, by absolute path
 * @param scripts the CMake scripts among them that are the system's. They travel, as CTest may read them.
 */
record BuildInputs(Set<String> files, Map<String, Script> scripts) {
    /** @param text as {@link RawText} */
    record Script(String text, long modifiedMillis) {}

    private static final Pattern RULES = Pattern.compile(".*\\.(ninja|make|cmake|o\\.d)|link\\.txt");
    private static final Pattern ABSOLUTE_PATH = Pattern.compile("/(?<![\\w.})/+~-]/)[^\\s\"':;,|$\\\\()]++");

    static BuildInputs none() {
        return new BuildInputs(new TreeSet<>(), new TreeMap<>());
    }

    static boolean areNamedIn(String fileName) {
        return RULES.matcher(fileName).matches();
    }

    /** Takes and gives {@link RawText}. */
    static Set<String> pathsIn(String rules) {
        Set<String> paths = new HashSet<>();
        for (Matcher path = ABSOLUTE_PATH.matcher(rules); path.find(); ) {
            paths.add(path.group());
        }
        return paths;
    }

    /** @param travelsAnyway whether another agent gets a path's file by other means */
    void add(String path, Predicate<String> travelsAnyway) throws IOException {
        File file = new File(path);
        if (!files.contains(path) && file.isAbsolute() && file.isFile()) {
            files.add(path);
            if (path.endsWith(".cmake") && file.canRead() && !travelsAnyway.test(path)) {
                scripts.put(path, new Script(RawText.of(Files.readAllBytes(file.toPath())), file.lastModified()));
            }
        }
    }

    /** Writes copies of the scripts that this agent lacks, and says where each is. */
    Map<String, String> supplyScripts(Path workspace) throws IOException {
        Map<String, String> copies = new HashMap<>();
        for (Map.Entry<String, Script> script : scripts.entrySet()) {
            File original = new File(script.getKey());
            if (!original.exists()) {
                Path copy = Files.createDirectories(workspace.resolve(".gpu-ci/scripts/" + copies.size()))
                        .resolve(original.getName());
                Files.write(copy, RawText.bytes(script.getValue().text()));
                Files.setLastModifiedTime(
                        copy, FileTime.fromMillis(script.getValue().modifiedMillis()));
                copies.put(script.getKey(), Folders.slashed(copy));
            }
        }
        return copies;
    }

    /** Where this agent should have each of those that it lacks. */
    List<String> lacking(Moves moves) {
        return files.stream()
                .map(path -> RawText.decoded(moves.apply(RawText.of(path))))
                .filter(path -> !new File(path).exists())
                .sorted()
                .toList();
    }
}
