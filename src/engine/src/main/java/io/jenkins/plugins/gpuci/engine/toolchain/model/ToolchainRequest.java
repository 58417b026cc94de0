package io.jenkins.plugins.gpuci.engine.toolchain.model;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * The toolchain that a build asks for. Make one with {@link #of}, which checks and tidies what the user typed.
 *
 * @param version {@code latest}, or one to three numbers; fewer than three float to the newest release they include
 * @param components libraries and tools beyond the least that compiles and links a kernel
 * @param architectures cards that the toolchain must be able to compile for
 * @param hostCompiler null leaves it to the machine
 */
public record ToolchainRequest(
        Kind kind,
        String version,
        List<String> components,
        List<String> architectures,
        @CheckForNull HostCompiler hostCompiler)
        implements Serializable {
    private static final int LIST_LIMIT = 100;

    public ToolchainRequest {
        components = new ArrayList<>(components);
        architectures = new ArrayList<>(architectures);
    }

    /** What a step for this kind calls the parts of a request. */
    public static List<String> optionsOf(Kind kind) {
        return kind == Kind.OPENCL
                ? List.of("version", "components", "architectures")
                : List.of("version", "components", "architectures", "hostCompiler");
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
                components(kind, Names.split(components)),
                plain("architecture", targets, kind == Kind.ROCM ? "gfx90a" : "80"),
                null);
    }

    /** Reads {@code KIND@VERSION}. A kind alone asks for the latest release. */
    public static ToolchainRequest parse(String text, Collection<String> components, Collection<String> architectures)
            throws GpuCiException {
        String[] parts = text.split("@", 2);
        return of(Kind.parse(parts[0]), parts.length == 2 ? parts[1] : "latest", components, architectures);
    }

    /** @param text such as {@code gcc@12}; null or blank for none */
    public ToolchainRequest withHostCompiler(@CheckForNull String text) throws GpuCiException {
        HostCompiler named = text == null || Names.clean(text).isEmpty() ? null : HostCompiler.parse(text);
        if (named != null && kind == Kind.OPENCL) {
            throw new GpuCiException(
                    "OpenCL has no host compiler of its own. Name one for CUDA or ROCm, or set CC and CXX.");
        }
        return new ToolchainRequest(kind, version, components, architectures, named);
    }

    /** The request that gives the same toolchain again, whatever is released meanwhile. */
    public ToolchainRequest pinnedTo(Toolchain given) {
        List<String> pinned = components.stream()
                .map(component -> CudaLibrary.named(component.split("@")[0])
                        .filter(given.libraries()::containsKey)
                        .map(library -> library.id() + "@" + given.libraries().get(library))
                        .orElse(component))
                .toList();
        ChosenCompiler chosen = given.hostCompiler();
        return new ToolchainRequest(
                kind, given.version(), pinned, architectures, chosen == null ? null : chosen.compiler());
    }

    private static List<String> components(Kind kind, List<String> names) throws GpuCiException {
        return kind == Kind.CUDA
                ? LibraryNames.tidy(withinLimit("component", names)).stream()
                        .sorted()
                        .toList()
                : plain("component", names, kind == Kind.ROCM ? "hipblas" : "cublas");
    }

    private static List<String> withinLimit(String what, List<String> names) throws GpuCiException {
        if (names.size() > LIST_LIMIT) {
            throw new GpuCiException(
                    names.size() + " " + what + "s were named. Name at most " + LIST_LIMIT + " of them.");
        }
        return names;
    }

    private static List<String> plain(String what, List<String> names, String example) throws GpuCiException {
        Set<String> sorted = new TreeSet<>();
        for (String name : withinLimit(what, names)) {
            sorted.add(Names.requirePlain(what, name, example));
        }
        return new ArrayList<>(sorted);
    }

    public Version wanted() {
        return Version.leading(version).orElse(Version.LATEST);
    }

    /** The components that are NVIDIA's separate libraries, each with the version that is wanted. */
    public Map<CudaLibrary, Version> libraries() {
        return kind == Kind.CUDA ? CudaLibrary.among(components) : Map.of();
    }

    /** Leaves out the host compiler, which is not part of the toolchain's folder. */
    @Override
    public String toString() {
        return kind.displayName() + " " + version
                + (components.isEmpty() ? "" : " with " + String.join(", ", components));
    }
}
