package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Indexes;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ReleaseListing;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of NVIDIA's {@code redistrib_X.Y.Z.json} files, as far as it concerns one platform. */
record Manifest(Version release, Platform platform, Map<String, Archive> components) {
    static final Pattern NAME = Pattern.compile("redistrib_(\\d+\\.\\d+\\.\\d+)\\.json");

    /** The variant of a platform that has one archive for all releases of CUDA. */
    static final String UNSPLIT = "";

    private static final JsonFactory JSON = new JsonFactory();

    static String url(String base, Version release) {
        return base + file(release);
    }

    static String file(Version release) {
        return "redistrib_" + release + ".json";
    }

    static Manifest parse(String text, String base, Version release, Platform platform) throws Unavailable {
        return parse(text, base, file(release), release, platform, List.of(UNSPLIT));
    }

    /** @param variants where to look below the platform, such as {@code /cuda12}, the best first */
    static Manifest parse(
            String text, String base, String file, Version release, Platform platform, List<String> variants)
            throws Unavailable {
        Map<String, String> values = new HashMap<>();
        Set<String> keys = new TreeSet<>();
        // Streamed, because loading Jackson's mapper would delay a new process's first download by a quarter second.
        try (JsonParser parser = JSON.createParser(text)) {
            while (parser.nextToken() != null) {
                JsonPointer place = parser.getParsingContext().pathAsPointer();
                if (parser.currentToken().isScalarValue() && !place.matches()) {
                    values.put(place.toString(), parser.getText());
                    keys.add(place.getMatchingProperty());
                }
            }
        } catch (IOException e) {
            throw Indexes.notAnIndex(base + file, text);
        }
        Map<String, Archive> components = new TreeMap<>();
        for (String key : keys) {
            variants.stream()
                    .flatMap(variant -> archive(values, "/" + key + "/" + platform.id() + variant, base).stream())
                    .findFirst()
                    .or(() -> platform.os() == Os.LINUX
                            ? archive(values, "/" + key + "/linux-all", base)
                            : Optional.empty())
                    .ifPresent(archive -> components.put(CudaComponents.shortName(key), archive));
        }
        components.keySet().removeIf(name -> !name.matches("\\w+"));
        return new Manifest(release, platform, components);
    }

    private static Optional<Archive> archive(Map<String, String> values, String build, String base) {
        String path = values.getOrDefault(build + "/relative_path", "");
        String sha256 = values.getOrDefault(build + "/sha256", "").toLowerCase(Locale.ROOT);
        String size = values.getOrDefault(build + "/size", "");
        return ReleaseListing.isPlainPath(path) && Sha256.isWellFormed(sha256) && size.matches("[1-9]\\d{0,15}")
                ? Optional.of(Archive.at(base + path, Long.valueOf(size), sha256))
                : Optional.empty();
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
