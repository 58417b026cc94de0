package io.jenkins.plugins.gpuci.engine.toolchain.model;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * The toolchain that a build asks for. Make one with {@link #of}, which checks and tidies what the user typed.
 *
 * @param version {@code latest}, or one to three numbers; fewer than three float to the newest release they include
 * @param components libraries and tools beyond the least that compiles and links a kernel
 * @param architectures cards that the toolchain must be able to compile for
 */
public record ToolchainRequest(Kind kind, String version, List<String> components, List<String> architectures)
        implements Serializable {
    private static final int LIST_LIMIT = 100;

    public ToolchainRequest {
        components = new ArrayList<>(components);
        architectures = new ArrayList<>(architectures);
    }

    public static ToolchainRequest of(Kind kind, String version) throws GpuCiException {
        return of(kind, version, List.of(), List.of());
    }

    /** Each element of the two lists may itself be a list, separated by commas, semicolons, spaces or new lines. */
    public static ToolchainRequest of(
            Kind kind, String version, Collection<String> components, Collection<String> architectures)
            throws GpuCiException {
        // A target's features, as in gfx90a:xnack+, have no bearing on which toolchain suits it.
        List<String> targets = Names.split(architectures).stream()
                .map(target -> target.replaceFirst("(:[a-z]+[+-])+$", ""))
                .toList();
        return new ToolchainRequest(
                kind,
                Version.parse(Objects.requireNonNullElse(version, "")).toString(),
                plain("component", Names.split(components), kind == Kind.ROCM ? "hipblas" : "cublas"),
                plain("architecture", targets, kind == Kind.ROCM ? "gfx90a" : "80"));
    }

    /** Reads {@code KIND@VERSION}. A kind alone asks for the latest release. */
    public static ToolchainRequest parse(String text, Collection<String> components, Collection<String> architectures)
            throws GpuCiException {
        String[] parts = text.split("@", 2);
        return of(Kind.parse(parts[0]), parts.length == 2 ? parts[1] : "latest", components, architectures);
    }

    private static List<String> plain(String what, List<String> names, String example) throws GpuCiException {
        if (names.size() > LIST_LIMIT) {
            throw new GpuCiException(
                    names.size() + " " + what + "s were named. Name at most " + LIST_LIMIT + " of them.");
        }
        Set<String> sorted = new TreeSet<>();
        for (String name : names) {
            sorted.add(Names.requirePlain(what, name, example));
        }
        return new ArrayList<>(sorted);
    }

    public Version wanted() {
        return Version.leading(version).orElse(Version.LATEST);
    }

    @Override
    public String toString() {
        return kind.displayName() + " " + version
                + (components.isEmpty() ? "" : " with " + String.join(", ", components));
    }
}
