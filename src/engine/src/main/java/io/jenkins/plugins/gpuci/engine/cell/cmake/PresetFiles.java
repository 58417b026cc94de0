package io.jenkins.plugins.gpuci.engine.cell.cmake;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A project's presets. CMake checks and applies them; they are read here to learn what it will do. */
public final class PresetFiles {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    private static final Set<String> NOT_INHERITED = Set.of("name", "hidden", "inherits");
    private static final Set<String> MERGED = Set.of("environment", "cacheVariables");

    private final Path source;
    private final Host host;
    private final Map<Path, JsonNode> files = new LinkedHashMap<>();

    private PresetFiles(Path source, Host host) {
        this.source = source;
        this.host = host;
    }

    /** @param wanted false gives no presets, so that a project's files matter only once one of them is named */
    public static PresetFiles in(Path source, Host host, boolean wanted) throws IOException {
        PresetFiles presets = new PresetFiles(source, host);
        if (wanted) {
            presets.load(source.resolve("CMakeUserPresets.json"));
            presets.load(source.resolve("CMakePresets.json"));
        }
        return presets;
    }

    /** @param kind configure, build or test */
    public Optional<Preset> named(String kind, String name) {
        Optional<Preset> found = resolve(kind, name, Set.of()).filter(preset -> !preset.isOn("hidden"));
        return found.map(preset -> preset.text("configurePreset")
                .flatMap(configure -> resolve("configure", configure, Set.of()))
                .map(preset::over)
                .orElse(preset));
    }

    /** The build or test preset that has a configure preset's name and belongs to it. */
    public Optional<Preset> sameNamed(String kind, String configurePreset) {
        return named(kind, configurePreset)
                .filter(preset -> preset.text("configurePreset").equals(Optional.of(configurePreset)));
    }

    private void load(Path file) throws IOException {
        if (files.containsKey(file) || !Files.isRegularFile(file)) {
            return;
        }
        try {
            files.put(file, JSON.readTree(file.toFile()));
        } catch (JsonProcessingException malformed) {
            throw new GpuCiException(
                    file + " is not JSON at line " + malformed.getLocation().getLineNr() + ": "
                            + malformed.getOriginalMessage(),
                    malformed);
        }
        Preset macros = new Preset(JSON.createObjectNode(), file, source, host);
        for (JsonNode included : files.get(file).path("include")) {
            load(file.resolveSibling(macros.expand(included.asText())).normalize());
        }
    }

    private Optional<Preset> resolve(String kind, String name, Set<String> heirs) {
        for (Map.Entry<Path, JsonNode> file : files.entrySet()) {
            for (JsonNode declared : file.getValue().path(kind + "Presets")) {
                if (declared.path("name").asText().equals(name) && declared.isObject() && !heirs.contains(name)) {
                    ObjectNode fields = declared.deepCopy();
                    Set<String> lineage = new HashSet<>(heirs);
                    lineage.add(name);
                    for (String parent : Preset.oneOrMany(declared.path("inherits"))) {
                        resolve(kind, parent, lineage).ifPresent(found -> inherit(fields, found.fields()));
                    }
                    return Optional.of(new Preset(fields, file.getKey(), source, host));
                }
            }
        }
        return Optional.empty();
    }

    private static void inherit(ObjectNode heir, JsonNode parent) {
        parent.fieldNames().forEachRemaining(field -> {
            if (MERGED.contains(field)) {
                Preset.addMissing(heir, field, parent);
            } else if (!NOT_INHERITED.contains(field)) {
                heir.putIfAbsent(field, parent.get(field));
            }
        });
    }
}
