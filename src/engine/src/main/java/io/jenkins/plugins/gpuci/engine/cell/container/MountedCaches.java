package io.jenkins.plugins.gpuci.engine.cell.container;

import io.jenkins.plugins.gpuci.engine.cell.cache.CacheFolder;
import io.jenkins.plugins.gpuci.engine.cell.cache.OpenCaches;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The caches of an enclosing cell, as a container is to see them. */
record MountedCaches(Map<String, String> build, Map<String, String> image) {
    List<String> flags() {
        List<String> flags = new ArrayList<>();
        variable(Kind.CCACHE.homeVariable()).ifPresent(home -> flags.addAll(volume(home, true)));
        variable(CacheFolder.VARIABLE).ifPresent(path -> {
            boolean readOnly = variable(OpenCaches.READ_ONLY).isPresent();
            CacheFolder folder = new CacheFolder(Path.of(path));
            flags.addAll(volume(path, readOnly));
            // Where the agent's own settings keep ccache's entries is not mounted.
            Map<String, String> variables = new TreeMap<>(readOnly ? Map.of() : folder.kernelVariables(this::isSet));
            variables.put("CCACHE_DIR", folder.objects().toString());
            variables.forEach((name, value) -> {
                if (!isSet(name)) {
                    flags.addAll(List.of("--env", name + "=" + value));
                }
            });
        });
        return flags;
    }

    private boolean isSet(String name) {
        return build.containsKey(name) || image.containsKey(name);
    }

    private static List<String> volume(String path, boolean readOnly) {
        return List.of("--volume", path + ":" + path + (readOnly ? ":ro" : ""));
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(build.get(name)).filter(value -> !value.isEmpty());
    }
}
