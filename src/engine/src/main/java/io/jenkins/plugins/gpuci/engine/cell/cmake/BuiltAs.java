package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.host.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What {@code cmakeProject} leaves in a build folder for {@code runCtest}, since CMake keeps neither the preset nor,
 * with several configurations, which one was built.
 *
 * @param preset null if there was none
 * @param overridesPresets whether the caller chose the configuration
 * @param assertions whether they were kept, whatever the configuration
 */
public record BuiltAs(
        String source, String preset, String configuration, boolean overridesPresets, boolean assertions) {
    private static final String FILE = CmakeProject.OWN_FILES + "/built-as.json";

    /** For a folder that something else has built, the cache tells what it can. */
    public static BuiltAs in(Path build, CmakeCache cache) throws IOException {
        if (Files.isRegularFile(build.resolve(FILE))) {
            return Json.MAPPER.readValue(build.resolve(FILE).toFile(), BuiltAs.class);
        }
        return new BuiltAs(
                cache.get("CMAKE_HOME_DIRECTORY").orElse("."),
                null,
                cache.get("CMAKE_BUILD_TYPE").orElse("Release"),
                false,
                false);
    }

    public boolean dropsAssertions(CmakeCache cache) {
        return !assertions
                && Stream.of("C", "CXX", "CUDA", "HIP")
                        .map(language -> "CMAKE_" + language + "_FLAGS_" + configuration.toUpperCase(Locale.ROOT))
                        .flatMap(name -> cache.get(name).stream())
                        .anyMatch(flags -> flags.contains("DNDEBUG"));
    }

    Map<Path, String> fileIn(Path build) throws IOException {
        return Map.of(build.resolve(FILE), Json.MAPPER.writeValueAsString(this));
    }
}
