package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects a toolchain's {@link Environment}, starting with what every kind sets. */
public final class EnvironmentBuilder {
    private final Kind kind;
    private final Os os;
    private final Map<String, String> values = new TreeMap<>();
    private final Map<String, List<String>> paths = new TreeMap<>();

    public EnvironmentBuilder(Kind kind, Os os, Path home, Version release) {
        this.kind = kind;
        this.os = os;
        set(kind.homeVariable(), home);
        set(kind.versionVariable(), release.toString());
        prepend("PATH", home.resolve("bin"));
        prepend("CMAKE_PREFIX_PATH", home);
        prepend(Environment.HOMES, home);
    }

    /** Goes on from what was collected earlier. */
    public EnvironmentBuilder(Environment earlier) {
        kind = earlier.kind();
        os = earlier.os();
        add(earlier);
    }

    public void add(Environment other) {
        values.putAll(other.variables());
        other.paths().forEach((name, folders) -> paths.computeIfAbsent(name, key -> new ArrayList<>())
                .addAll(folders));
    }

    public Os os() {
        return os;
    }

    public void set(String name, String value) {
        values.put(name, value);
    }

    public void set(String name, Path value) {
        set(name, text(value));
    }

    /** Folders keep the order in which they are given. */
    public void prepend(String name, Path folder) {
        paths.computeIfAbsent(name, key -> new ArrayList<>()).add(text(folder));
    }

    /** A path as the toolchain's system writes it, which in a dry run may not be this one. */
    public String text(Path path) {
        return os == Os.WINDOWS ? path.toString().replace('/', '\\') : path.toString();
    }

    public Environment environment() {
        return new Environment(kind, os, values, paths);
    }
}
