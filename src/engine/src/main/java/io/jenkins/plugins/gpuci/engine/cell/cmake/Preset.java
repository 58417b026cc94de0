package io.jenkins.plugins.gpuci.engine.cell.cmake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One preset, with what it inherits. Its texts are read with CMake's macros expanded. */
public record Preset(ObjectNode fields, Path file, Path source, Host host) {
    private static final Pattern MACRO = Pattern.compile("\\$(env|penv|)\\{([^}]*)}");

    public String name() {
        return fields.path("name").asText();
    }

    /** @param pointer a field, or a path such as {@code cacheVariables/X} */
    public Optional<String> text(String pointer) {
        JsonNode field = fields.at("/" + pointer);
        // Cache variables and the toolset have a long form too.
        JsonNode value = field.isObject() ? field.path("value") : field;
        return value.isValueNode() && !value.isNull() ? Optional.of(expand(value.asText())) : Optional.empty();
    }

    List<String> texts(String field) {
        return oneOrMany(fields.path(field)).stream().map(this::expand).toList();
    }

    boolean isOn(String field) {
        return fields.path(field).asBoolean();
    }

    public Map<String, String> environment() {
        Map<String, String> variables = new TreeMap<>();
        fields.path("environment").fieldNames().forEachRemaining(name -> {
            if (fields.path("environment").path(name).isTextual()) {
                variables.put(name, variable(name, Set.of()));
            }
        });
        return variables;
    }

    /** The same, with macros that read another host's variables. */
    Preset on(Host other) {
        return new Preset(fields, file, source, other);
    }

    /** A build or test preset, with what it takes from its configure preset. */
    Preset over(Preset configure) {
        ObjectNode merged = fields.deepCopy();
        merged.set("generator", configure.fields.get("generator"));
        if (fields.path("inheritConfigureEnvironment").asBoolean(true)) {
            addMissing(merged, "environment", configure.fields);
        }
        return new Preset(merged, file, source, host);
    }

    String expand(String text) {
        return expand(text, Set.of());
    }

    private String expand(String text, Set<String> expanding) {
        return MACRO.matcher(text)
                .replaceAll(macro -> Matcher.quoteReplacement(
                        switch (macro.group(1)) {
                            case "env" -> variable(macro.group(2), expanding);
                            case "penv" -> host.variable(macro.group(2)).orElse("");
                            default -> builtIn(macro.group(2));
                        }));
    }

    private String variable(String name, Set<String> expanding) {
        JsonNode own = fields.path("environment").path(name);
        if (!own.isTextual() || expanding.contains(name)) {
            return host.variable(name).orElse("");
        }
        Set<String> deeper = new HashSet<>(expanding);
        deeper.add(name);
        return expand(own.asText(), deeper);
    }

    private String builtIn(String macro) {
        return switch (macro) {
            case "sourceDir" -> Folders.slashed(source);
            case "sourceParentDir" -> Folders.slashed(source.resolve("..").normalize());
            case "sourceDirName" -> Folders.name(source);
            case "fileDir" -> Folders.slashed(file.resolveSibling(""));
            case "presetName" -> name();
            case "generator" -> fields.path("generator").asText("");
            case "hostSystemName" ->
                switch (host.os()) {
                    case LINUX -> "Linux";
                    case WINDOWS -> "Windows";
                    case MACOS -> "Darwin";
                };
            case "pathListSep" -> host.os().pathSeparator();
            case "dollar" -> "$";
            default -> "${" + macro + "}";
        };
    }

    static List<String> oneOrMany(JsonNode node) {
        List<String> texts = new ArrayList<>();
        (node.isTextual() ? List.of(node) : node).forEach(item -> texts.add(item.asText()));
        return texts;
    }

    /** Adds the entries that a map of the parent's has and the heir's lacks. */
    static void addMissing(ObjectNode heir, String field, JsonNode parent) {
        ObjectNode entries = heir.objectNode();
        Stream.of(parent.path(field), heir.path(field))
                .filter(JsonNode::isObject)
                .forEach(map -> entries.setAll((ObjectNode) map));
        heir.set(field, entries);
    }
}
