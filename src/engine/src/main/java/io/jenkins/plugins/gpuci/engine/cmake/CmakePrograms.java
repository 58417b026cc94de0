package io.jenkins.plugins.gpuci.engine.cmake;

import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** The CMake that configured a build folder, whose own paths are in the scripts that CTest reads there. */
public record CmakePrograms(String cmake, String ctest, String root) {
    /** Empty for a folder that CMake has not configured. */
    public static Optional<CmakePrograms> of(Path build) throws IOException {
        CmakeCache cache = CmakeCache.in(build);
        return cache.get("CMAKE_COMMAND").flatMap(cmake -> cache.get("CMAKE_CTEST_COMMAND")
                .flatMap(ctest -> cache.get("CMAKE_ROOT").map(root -> new CmakePrograms(cmake, ctest, root))));
    }

    public boolean areThoseOf(Host host) {
        return host.which("cmake").map(Path::toFile).equals(Optional.of(new File(cmake))) && new File(root).exists();
    }

    /**
     * A script that finds the programs on {@code PATH}, and the modules beside whichever CTest reads it. That holds in
     * a container too, where this agent's own paths would not.
     *
     * @param encoding spells a path as the script does
     */
    public String withoutPaths(String script, UnaryOperator<String> encoding) {
        String whole = "(?<![\\w./-])%s(?![\\w./-])";
        return script.replaceAll(whole.formatted(Pattern.quote(encoding.apply(cmake))), "cmake")
                .replaceAll(whole.formatted(Pattern.quote(encoding.apply(ctest))), "ctest")
                .replaceAll(
                        "(include\\(\\s*\"?)" + Pattern.quote(encoding.apply(root)) + "/Modules/([\\w/]+)\\.cmake",
                        "$1$2");
    }
}
