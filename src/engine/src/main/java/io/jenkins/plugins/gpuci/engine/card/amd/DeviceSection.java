package io.jenkins.plugins.gpuci.engine.card.amd;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code hipInfo} or {@code rocminfo} prints of one device, as padded {@code name: value} lines. */
record DeviceSection(String text) {
    /** The start of the first value of that name that matches a pattern. */
    Optional<String> field(String name, String pattern) {
        Matcher match =
                Pattern.compile("(?m)^ *" + name + ":[ \\t]*(" + pattern + ")").matcher(text);
        return match.find() ? Optional.of(match.group(1).strip()) : Optional.empty();
    }
}
