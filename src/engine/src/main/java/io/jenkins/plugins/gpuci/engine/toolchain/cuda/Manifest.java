package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Indexes;
import io.jenkins.plugins.gpuci.engine.toolchain.source.Releases;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One of NVIDIA's {@code redistrib_X.Y.Z.json} files, as far as it concerns one platform. */
record Manifest(Version release, Platform platform, Map<String, Archive> components) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static String url(String base, Version release) {
        return base + "redistrib_" + release + ".json";
    }

    static Manifest parse(String text, String base, Version release, Platform platform) throws Unavailable {
        JsonNode root;
        try {
            root = JSON.readTree(text);
        } catch (JacksonException e) {
            throw Indexes.notAnIndex(url(base, release), text);
        }
        Map<String, Archive> components = new TreeMap<>();
        for (Map.Entry<String, JsonNode> component : root.properties()) {
            JsonNode builds = component.getValue();
            JsonNode build =
                    builds.path(builds.has(platform.id()) || platform.os() != Os.LINUX ? platform.id() : "linux-all");
            String path = build.path("relative_path").asText();
            String sha256 = build.path("sha256").asText().toLowerCase(Locale.ROOT);
            long size = build.path("size").asLong();
            if (Releases.isPlainPath(path) && Sha256.isWellFormed(sha256) && size > 0) {
                components.put(CudaComponents.shortName(component.getKey()), Archive.at(base + path, size, sha256));
            }
        }
        return new Manifest(release, platform, components);
    }

    /** The compiler, the named components and what they need, by short name. */
    Map<String, Archive> select(List<String> named) throws Unavailable {
        Map<String, Archive> selected = new LinkedHashMap<>();
        for (String name :
                Stream.concat(CudaComponents.REQUIRED.stream(), named.stream()).toList()) {
            if (!components.containsKey(name)) {
                throw new Unavailable("CUDA " + release + " has no component '" + name + "' for " + platform.id()
                        + (components.isEmpty() ? "" : ", only " + String.join(", ", components.keySet())));
            }
            selected.put(name, components.get(name));
        }
        Stream.concat(CudaComponents.WHERE_SEPARATE.stream(), CudaComponents.neededBy(named).stream())
                .filter(components::containsKey)
                .forEach(name -> selected.put(name, components.get(name)));
        return selected;
    }
}
