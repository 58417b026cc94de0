package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.options.Values;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What CMake found when it configured a folder. Empty if it has not. */
public record CmakeCache(Map<String, String> variables) {
    private static final String FILE = "CMakeCache.txt";
    private static final Pattern UNDECLARED = Pattern.compile("([^#/\"][^:=]*):UNINITIALIZED=(.*)");
    private static final Pattern ENTRY = Pattern.compile("([^#/\"][^:=]*):[A-Z]+=(.*)");
    private static final Pattern SETTING = Pattern.compile("set\\((\\w+) \"(.*)\"\\)");

    public static CmakeCache in(Path build) throws IOException {
        Map<String, String> variables = new TreeMap<>();
        read(build.resolve(FILE), ENTRY, variables);
        // A compiler that a toolchain file or the project sets never reaches the cache.
        String version = Stream.of("MAJOR", "MINOR", "PATCH")
                .map(part -> variables.get("CMAKE_CACHE_" + part + "_VERSION"))
                .collect(Collectors.joining("."));
        for (Path folder : Folders.list(build.resolve("CMakeFiles"))) {
            if (Folders.name(folder).split("-")[0].equals(version)) {
                for (String language : List.of("C", "CXX", "CUDA", "HIP")) {
                    read(folder.resolve("CMake" + language + "Compiler.cmake"), SETTING, variables);
                }
            }
        }
        return new CmakeCache(variables);
    }

    /** The variables that CMake was given, and for which the project has no option or other cache entry. */
    public static Set<String> undeclaredIn(Path build) throws IOException {
        Map<String, String> variables = new TreeMap<>();
        read(build.resolve(FILE), UNDECLARED, variables);
        return variables.keySet();
    }

    private static void read(Path file, Pattern form, Map<String, String> into) throws IOException {
        if (Files.isRegularFile(file)) {
            new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                    .lines()
                    .map(form::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> into.put(line.group(1), line.group(2)));
        }
    }

    boolean exists() {
        return !variables.isEmpty();
    }

    public Optional<String> get(String name) {
        return Values.given(variables.get(name)).filter(value -> !value.endsWith("NOTFOUND"));
    }

    /** Whether the build type was fixed by configuring. */
    public boolean isSingleConfiguration() {
        return get("CMAKE_GENERATOR")
                .filter(name -> !name.matches("Visual Studio.*|Xcode|.*Multi-Config"))
                .isPresent();
    }
}
