package io.jenkins.plugins.gpuci.engine.cell.cmake;

import java.util.ArrayList;
import java.util.List;

/** A command line in the making. */
public final class Words {
    private final List<String> words = new ArrayList<>();

    public Words(String... first) {
        add(List.of(first));
    }

    public Words add(List<String> more) {
        words.addAll(more);
        return this;
    }

    public Words flag(String name, boolean wanted) {
        return wanted ? add(List.of(name)) : this;
    }

    /** Left out if the value is null or empty. */
    public Words option(String name, String value) {
        return value == null || value.isEmpty() ? this : add(List.of(name, value));
    }

    /** Left out if the value is 0. */
    public Words option(String name, int value) {
        return value == 0 ? this : option(name, String.valueOf(value));
    }

    /** Left out if there is no value. */
    public Words option(String name, List<String> values) {
        return values.isEmpty() ? this : add(List.of(name)).add(values);
    }

    public List<String> list() {
        return List.copyOf(words);
    }
}
