package io.jenkins.plugins.gpuci.engine.cell.cmake;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Cache variables as CMake's command line takes them. */
final class Definitions {
    private Definitions() {}

    /** A null value leaves its variable out. */
    static List<String> flags(Map<String, Object> definitions) {
        return definitions.entrySet().stream()
                .filter(each -> each.getValue() != null)
                .map(each -> "-D" + each.getKey() + "=" + value(each.getValue()))
                .toList();
    }

    private static String value(Object value) {
        if (value instanceof Boolean on) {
            return on ? "ON" : "OFF";
        }
        return value instanceof Collection<?> items
                ? items.stream().map(String::valueOf).collect(Collectors.joining(";"))
                : value.toString();
    }
}
