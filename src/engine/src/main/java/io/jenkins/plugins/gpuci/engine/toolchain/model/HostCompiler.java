package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A major release of the compiler for code that runs on the processor.
 *
 * @param kind {@link Kind#GCC} or {@link Kind#CLANG}
 */
public record HostCompiler(Kind kind, int major) implements Serializable {
    private static final Pattern SPELLING = Pattern.compile("(gcc|g\\+\\+|clang|clang\\+\\+)[@ -]?([1-9]\\d?)");

    /** Reads {@code gcc@12}, or a program's name such as {@code clang++-17}. */
    public static HostCompiler parse(String text) throws GpuCiException {
        Matcher parts = SPELLING.matcher(Names.clean(text));
        if (!parts.matches()) {
            throw new GpuCiException(
                    Names.quote(text)
                            + " is not a host compiler. Give gcc or clang and its major version alone, such as gcc@12 or clang@17.");
        }
        return new HostCompiler(
                parts.group(1).startsWith("g") ? Kind.GCC : Kind.CLANG, Integer.parseInt(parts.group(2)));
    }

    /** {@code gcc} or {@code clang}. */
    public String cProgram() {
        return kind.id();
    }

    /** {@code g++} or {@code clang++}. */
    public String cxxProgram() {
        return kind == Kind.GCC ? "g++" : "clang++";
    }

    /** A program's name as distributions spell it when several releases stand side by side. */
    public String numbered(String program) {
        return program + "-" + major;
    }

    @Override
    public String toString() {
        return kind.id() + "@" + major;
    }
}
