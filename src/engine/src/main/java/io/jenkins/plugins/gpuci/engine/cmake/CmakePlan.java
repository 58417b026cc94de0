package io.jenkins.plugins.gpuci.engine.cmake;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Commands to run in turn.
 *
 * @param build the build folder
 * @param environment the variables that they run with
 * @param files what must be written before they run
 */
public record CmakePlan(
        String build, List<Invocation> commands, Map<String, String> environment, Map<Path, String> files) {
    /** @param directory where it runs, or empty for the current one */
    public record Invocation(String phase, String label, String directory, List<String> words) {}

    /**
     * @param task {@code configure}, then {@code build}, with the options of {@code cmakeProject}; or {@code test}, with
     *     those of {@code runCtest}
     */
    public static CmakePlan of(String task, Map<?, ?> options, BuildSite site) throws IOException {
        return switch (task) {
            case "configure" -> new Configuring(CmakeProject.of(options, site)).plan();
            case "build" -> new Building(CmakeProject.of(options, site)).plan();
            case "test" -> CtestRun.of(options, site).plan();
            default -> throw new GpuCiException("There is no task '" + task + "'. Use configure, build or test.");
        };
    }

    public void writeFiles() throws IOException {
        for (Map.Entry<Path, String> file : files.entrySet()) {
            Files.createDirectories(file.getKey().resolveSibling(""));
            Files.writeString(file.getKey(), file.getValue());
        }
    }

    /** For the library, with the variables as {@code withEnv} takes them. */
    public Map<String, Object> toMap() {
        List<String> variables = environment.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .toList();
        return LibraryValues.write(Map.of("build", build, "commands", commands, "environment", variables));
    }
}
