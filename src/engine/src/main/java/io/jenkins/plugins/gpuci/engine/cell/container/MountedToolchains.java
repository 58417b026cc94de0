package io.jenkins.plugins.gpuci.engine.cell.container;

import io.jenkins.plugins.gpuci.engine.cell.cache.CompilerLauncher;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The enclosing toolchains, as a container with an image's variables is to see them. */
record MountedToolchains(Map<String, String> build, Map<String, String> image) {
    private static final String USUAL_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
    private static final List<String> SEARCH_PATHS =
            List.of("LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "CMAKE_PREFIX_PATH", "PKG_CONFIG_PATH");

    boolean isEmpty() {
        return homes().findAny().isEmpty();
    }

    /** Each is at the same path as outside, where its variables point. Docker Pipeline drops a build's PATH. */
    List<String> flags() {
        if (isEmpty() && entries(build.get("PATH")).noneMatch(MountedToolchains::hasLauncher)) {
            return List.of();
        }
        String path = join(
                entries(build.get("PATH")).filter(folder -> isInside(folder) || hasLauncher(folder)),
                entries(image.getOrDefault("PATH", USUAL_PATH)));
        return Stream.concat(
                        homes().flatMap(home -> Stream.of("--volume", home + ":" + home + ":ro")),
                        Stream.of("--env", "PATH=" + path))
                .toList();
    }

    /** The lists that a toolchain has added to, which would otherwise replace the image's. */
    Map<String, String> searchPaths() {
        Map<String, String> merged = new TreeMap<>();
        for (String name : SEARCH_PATHS) {
            if (image.containsKey(name) && entries(build.get(name)).anyMatch(this::isInside)) {
                merged.put(name, join(entries(build.get(name)), entries(image.get(name))));
            }
        }
        return merged;
    }

    private Stream<String> homes() {
        return entries(build.get(Environment.HOMES));
    }

    private boolean isInside(String folder) {
        return homes().anyMatch(home -> (folder + "/").startsWith(home + "/"));
    }

    private static boolean hasLauncher(String folder) {
        return (folder + "/ccache").endsWith(CompilerLauncher.BESIDE);
    }

    private static Stream<String> entries(String list) {
        return list == null ? Stream.empty() : Arrays.stream(list.split(":")).filter(entry -> !entry.isEmpty());
    }

    private static String join(Stream<String> first, Stream<String> then) {
        return Stream.concat(first, then).distinct().collect(Collectors.joining(":"));
    }
}
