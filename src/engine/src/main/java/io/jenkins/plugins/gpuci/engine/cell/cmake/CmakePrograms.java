package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * The CMake that configured a build folder, whose own paths are in the scripts that CTest reads there.
 *
 * @param modules the folder of its modules
 * @param copies where those that tests need are now: in the build folder, unless this CMake was a container's
 */
public record CmakePrograms(String cmake, String ctest, String modules, String copies) {
    /** How the names of the modules that list and start tests begin. They change from release to release. */
    private static final String TEST_MODULES = "GoogleTest";

    /** Copies the modules that tests need into the build folder. Empty for one that CMake has not configured. */
    public static Optional<CmakePrograms> gather(Path build) throws IOException {
        CmakeCache cache = CmakeCache.in(build);
        Optional<String> root = cache.get("CMAKE_ROOT");
        if (root.isEmpty()) {
            return Optional.empty();
        }
        Path modules = Path.of(root.get(), "Modules");
        Path copies = build.resolve(CmakeProject.OWN_FILES).resolve("modules");
        Folders.delete(copies);
        for (Path module : Folders.list(modules)) {
            if (Folders.name(module).startsWith(TEST_MODULES)) {
                copy(module, copies);
            }
        }
        return Optional.of(new CmakePrograms(
                cache.get("CMAKE_COMMAND").orElse("cmake"),
                cache.get("CMAKE_CTEST_COMMAND").orElse("ctest"),
                Folders.slashed(modules),
                Folders.slashed(Files.exists(copies) ? copies : modules)));
    }

    private static void copy(Path original, Path into) throws IOException {
        Path copy = Files.copy(original, Files.createDirectories(into).resolve(Folders.name(original)));
        for (Path child : Folders.list(original)) {
            copy(child, copy);
        }
    }

    public boolean areThoseOf(Host host) {
        return host.which("cmake").map(Path::toFile).equals(Optional.of(new File(cmake))) && new File(modules).exists();
    }

    /**
     * A script that uses the copied modules, and finds the programs on {@code PATH}. That holds in a container too,
     * where this agent's own paths would not.
     *
     * @param encoding spells a path as the script does
     */
    public String withoutPaths(String script, UnaryOperator<String> encoding) {
        String whole = "(?<![\\w./-])%s(?![\\w./-])";
        return script.replaceAll(whole.formatted(Pattern.quote(encoding.apply(cmake))), "cmake")
                .replaceAll(whole.formatted(Pattern.quote(encoding.apply(ctest))), "ctest")
                .replace(encoding.apply(modules + "/" + TEST_MODULES), encoding.apply(copies + "/" + TEST_MODULES));
    }
}
