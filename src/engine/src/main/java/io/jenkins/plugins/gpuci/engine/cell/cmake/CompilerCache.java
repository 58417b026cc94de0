package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Texts;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Sends a build's compilers through {@code ccache.sh}. That script decides for each file whether a hit can be trusted,
 * since a hook or a preset may change the compiler and its variables at any time.
 */
public record CompilerCache(BuildSite site) {
    /** Added to a build's directory. A container sees this folder too, and cleaning the checkout spares it. */
    public static final String LAUNCHER = "@tmp/gpu-ci/ccache";

    /** Writes the launcher, and returns the variables to set. There are none on Windows, which cannot run it. */
    Map<String, String> setUp(boolean inContainer) throws IOException {
        Map<String, String> variables = new TreeMap<>();
        if (site.host().os() == Os.WINDOWS) {
            return variables;
        }
        writeLauncher();
        for (String language : List.of("C", "CXX", "CUDA", "HIP")) {
            String name = "CMAKE_" + language + "_COMPILER_LAUNCHER";
            String theirs = variable(name);
            // A bare ccache gives wrong hits, and an enclosing block's launcher may be on another agent.
            if (theirs.isBlank() || theirs.equals("ccache") || theirs.endsWith(LAUNCHER)) {
                variables.put(name, site.directory() + LAUNCHER);
            }
        }
        // Without these, ccache tells files apart by their workspace, which differs by branch and by cell.
        if (variable("CCACHE_BASEDIR").isBlank()) {
            File workspace = new File(
                    site.host().variable("WORKSPACE").orElse(site.directory().toString()));
            variables.put("CCACHE_BASEDIR", inContainer ? workspace.getPath() : workspace.getCanonicalPath());
        }
        if (variable("CCACHE_HASHDIR").isBlank() && variable("CCACHE_NOHASHDIR").isBlank()) {
            variables.put("CCACHE_NOHASHDIR", "true");
        }
        return variables;
    }

    /** Replaces it in one move, since a parallel branch may be running it. */
    public void writeLauncher() throws IOException {
        if (site.host().os() == Os.WINDOWS || site.dryRun()) {
            return;
        }
        Path launcher = Path.of(site.directory() + LAUNCHER);
        Path draft = Files.createTempFile(Files.createDirectories(launcher.resolveSibling("")), "ccache", "");
        Files.writeString(draft, Texts.resource(CompilerCache.class, "ccache.sh"));
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.move(draft, launcher, StandardCopyOption.ATOMIC_MOVE);
    }

    private String variable(String name) {
        return site.host().variable(name).orElse("");
    }
}
