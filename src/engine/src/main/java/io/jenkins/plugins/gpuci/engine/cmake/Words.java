package io.jenkins.plugins.gpuci.engine.cmake;

import java.util.ArrayList;
import java.util.List;

/** A command line in the making. */
final class Words {
    private final List<String> words = new ArrayList<>();

    Words(String... first) {
        add(List.of(first));
    }

    Words add(List<String> more) {
        words.addAll(more);
        return this;
    }

    Words flag(String name, boolean wanted) {
        return wanted ? add(List.of(name)) : this;
    }

    /** Left out if the value is null or empty. */
    Words option(String name, String value) {
        return value == null || value.isEmpty() ? this : add(List.of(name, value));
    }

    /** Left out if the value is 0. */
    Words option(String name, int value) {
        return value == 0 ? this : option(name, String.valueOf(value));
    }

    /** Left out if there is no value. */
    Words option(String name, List<String> values) {
        return values.isEmpty() ? this : add(List.of(name)).add(values);
    }

    List<String> list() {
        return List.copyOf(words);
    }
}
