package io.jenkins.plugins.gpuci.engine.cell.cmake;

import com.fasterxml.jackson.core.JacksonException;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.host.Json;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a build folder depends on that make and ninja do not watch. While it holds, the folder may be built on.
 *
 * @param inputs digests, since a value may be a secret, by what a message would call them
 * @param targets each target's folder
 */
public record BuildRecipe(Map<String, String> inputs, Set<String> targets) {
    public static final String FILE = "gpu-ci-recipe.json";

    private static final Set<String> OPTIONS_OF_NO_CONSEQUENCE = Set.of("jobs", "fresh");
    private static final Pattern STEERING_VARIABLE = Pattern.compile(".*(PATH|FLAGS|FLAGS_APPEND|_HOME|_ROOT|CXX)"
            + "|CC|FC|INCLUDE|LIB|HIP_PLATFORM|HCC_AMDGPU_TARGET"
            + "|NVCC_.*|GPU_CI_.*_VERSION|CMAKE_(?!BUILD_PARALLEL_LEVEL).*");

    public static BuildRecipe of(ProjectOptions options, BuildSite site, Path folder) throws IOException {
        Map<String, String> inputs = new TreeMap<>();
        Fields.values(options).forEach((name, value) -> {
            if (!OPTIONS_OF_NO_CONSEQUENCE.contains(name)) {
                inputs.put("the option " + name, String.valueOf(value));
            }
        });
        site.host().environment().forEach((name, value) -> {
            if (STEERING_VARIABLE.matcher(name).matches()) {
                inputs.put("the variable " + name, value);
            }
        });
        CmakeCache cache = CmakeCache.in(folder);
        for (String name : cache.variables().keySet()) {
            if (name.matches("CMAKE_(\\w+_COMPILER|LINKER|COMMAND|GENERATOR)")) {
                inputs.put(name, identity(cache.get(name).orElse("")) + cache.get(name + "_VERSION"));
            }
        }
        inputs.replaceAll((name, value) -> Sha256.of(value));
        Path targets = folder.resolve("CMakeFiles/TargetDirectories.txt");
        return new BuildRecipe(inputs, Files.exists(targets) ? Set.copyOf(Files.readAllLines(targets)) : Set.of());
    }

    /** An upgrade replaces a program under the same name. */
    private static String identity(String program) {
        File file = new File(program);
        return file.isAbsolute() ? program + " " + file.length() + " " + file.lastModified() : program;
    }

    public void saveIn(Path folder) throws IOException {
        Json.MAPPER.writeValue(folder.resolve(FILE).toFile(), this);
    }

    /** Why what the folder holds was not made by this recipe, if it was not. A target more is no reason. */
    public Optional<String> changeIn(Path folder) throws IOException {
        BuildRecipe saved;
        try {
            saved = Json.MAPPER.readValue(folder.resolve(FILE).toFile(), BuildRecipe.class);
        } catch (JacksonException cutShort) {
            return Optional.of("its record cannot be read");
        }
        return Stream.concat(inputs.keySet().stream(), saved.inputs.keySet().stream())
                .filter(name -> !Objects.equals(inputs.get(name), saved.inputs.get(name)))
                .findFirst()
                .map(name -> name + " has changed")
                .or(() -> Optional.of("a target was removed").filter(why -> !targets.containsAll(saved.targets)));
    }
}
