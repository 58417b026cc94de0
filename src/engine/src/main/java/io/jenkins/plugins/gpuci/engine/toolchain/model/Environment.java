package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.host.Os;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The variables that make a build use a toolchain.
 *
 * @param variables these replace whatever the enclosing environment has
 * @param paths folders that go in front of path lists such as {@code PATH}
 */
public record Environment(Kind kind, Os os, Map<String, String> variables, Map<String, List<String>> paths)
        implements Serializable {

    /** The homes of all toolchains in use, as a path list. */
    public static final String HOMES = "GPU_CI_TOOLCHAINS";

    /** Lists that only some toolchains of a kind are on. */
    private static final List<String> OPTIONAL_PATHS =
            List.of("C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE", "LIB", "CMAKE_LIBRARY_PATH");

    public Environment {
        variables = new TreeMap<>(variables);
        paths = new TreeMap<>(paths);
        paths.replaceAll((name, folders) -> new ArrayList<>(folders));
    }

    /** The whole environment of a command that runs with this toolchain. */
    public Map<String, String> applyTo(Map<String, String> enclosing) {
        Map<String, String> all = os.variables(enclosing);
        overrides(enclosing).forEach((name, value) -> all.compute(name, (key, old) -> value.isEmpty() ? null : value));
        return all;
    }

    /** The final value of each variable that this toolchain changes inside the given environment. Empty unsets it. */
    public Map<String, String> overrides(Map<String, String> enclosing) {
        Map<String, String> outer = os.variables(enclosing);
        // What an outer toolchain of this kind has, and this one lacks, must be missed rather than mixed in.
        Predicate<String> replaced = inside(outer, kind);
        // CUDA and ROCm ship OpenCL files of their own, which must not win by being innermost.
        Predicate<String> khronos = kind == Kind.OPENCL ? folder -> false : inside(outer, Kind.OPENCL);

        Map<String, String> result = new TreeMap<>(variables);
        Map<String, List<String>> lists = new TreeMap<>(paths);
        OPTIONAL_PATHS.stream()
                .filter(name -> entries(outer, name).anyMatch(replaced))
                .forEach(name -> lists.putIfAbsent(name, List.of()));
        lists.forEach((name, own) -> {
            List<String> kept = entries(outer, name).filter(replaced.negate()).toList();
            Set<String> folders =
                    new LinkedHashSet<>(kept.stream().filter(khronos).toList());
            folders.addAll(own);
            folders.addAll(kept);
            result.put(name, String.join(os.pathSeparator(), folders));
        });
        return result;
    }

    /** Tells the folders of the enclosing toolchain of a kind, if there is one. */
    private Predicate<String> inside(Map<String, String> outer, Kind other) {
        String home = outer.get(other.homeVariable());
        if (entries(outer, HOMES).noneMatch(folder -> folder.equals(home))) {
            return folder -> false;
        }
        return folder -> folder.equals(home) || folder.startsWith(home + "/") || folder.startsWith(home + "\\");
    }

    private Stream<String> entries(Map<String, String> outer, String name) {
        return Arrays.stream(outer.getOrDefault(name, "").split(os.pathSeparator()))
                .filter(folder -> !folder.isEmpty());
    }
}
