package io.jenkins.plugins.gpuci.engine.toolchain.model;

import edu.umd.cs.findbugs.annotations.CheckForNull;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * An installed toolchain or, from a dry run, the one that would be installed.
 *
 * @param libraries the version of each one that was asked for
 * @param hostCompiler null where the machine's default serves
 */
public record Toolchain(
        Kind kind,
        String version,
        Source source,
        String home,
        List<Archive> archives,
        Environment environment,
        Map<CudaLibrary, String> libraries,
        @CheckForNull ChosenCompiler hostCompiler)
        implements Serializable {
    public Toolchain {
        archives = new ArrayList<>(archives);
        libraries = new TreeMap<>(libraries);
    }

    public Toolchain(
            Kind kind, String version, Source source, String home, List<Archive> archives, Environment environment) {
        this(kind, version, source, home, archives, environment, Map.of(), null);
    }

    public Toolchain withLibraries(Map<CudaLibrary, String> versions, Environment widened) {
        return new Toolchain(kind, version, source, home, archives, widened, versions, hostCompiler);
    }

    public Toolchain withHostCompiler(ChosenCompiler chosen, Environment widened) {
        return new Toolchain(kind, version, source, home, archives, widened, libraries, chosen);
    }

    /** The lines that tell a build's log what it is using. */
    public List<String> announcement() {
        List<String> lines = new ArrayList<>(List.of("Using " + this + " in " + home));
        if (hostCompiler != null) {
            lines.add("Using " + hostCompiler + " as the host compiler"
                    + (hostCompiler.reason() == null ? "" : ", because " + hostCompiler.reason()));
        }
        return lines;
    }

    @Override
    public String toString() {
        String titles = libraries.entrySet().stream()
                .map(library -> library.getKey().displayName() + " " + library.getValue())
                .collect(Collectors.joining(", "));
        return kind.displayName() + " " + version + (titles.isEmpty() ? "" : " with " + titles) + " from "
                + source.id();
    }
}
