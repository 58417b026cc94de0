package io.jenkins.plugins.gpuci.engine.host;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The operating systems that an agent can run. */
public enum Os {
    LINUX,
    WINDOWS,
    MACOS;

    public static Os current() {
        String name = System.getProperty("os.name");
        if (name.startsWith("Windows")) {
            return WINDOWS;
        }
        return name.startsWith("Mac") ? MACOS : LINUX;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String pathSeparator() {
        return this == WINDOWS ? ";" : ":";
    }

    public String executable(String program) {
        return this == WINDOWS ? program + ".exe" : program;
    }

    /** A copy, in which names are told apart as this system does. */
    public Map<String, String> variables(Map<String, String> original) {
        Map<String, String> copy = this == WINDOWS ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
        copy.putAll(original);
        return copy;
    }
}
