package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.incremental.KeptWorkspace;
import io.jenkins.plugins.gpuci.engine.cmake.BuildRecipe;
import io.jenkins.plugins.gpuci.engine.cmake.BuildSite;
import io.jenkins.plugins.gpuci.engine.cmake.CmakePlan;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lets {@code cmakeProject} build on the last run's folder. It is always configured from nothing, so no setting
 * lingers, and CMake then rewrites only the rules that differ.
 */
final class IncrementalBuilds {
    private final Build build;

    /** How each folder that was brought back is being configured, in case that must be done again in an empty one. */
    private final Map<Path, CmakePlan> configuring = new HashMap<>();

    IncrementalBuilds(Build build) {
        this.build = build;
    }

    /** As {@link CmakePlan#of}, which it is for a folder that is not kept. */
    CmakePlan plan(String task, Map<?, ?> options, BuildSite site) throws IOException {
        CmakePlan plan = CmakePlan.of(task, options, site);
        Path folder = site.directory().resolve(plan.build()).normalize();
        Optional<KeptWorkspace> workspace = build.folder().kept(folder);
        if (workspace.isEmpty()) {
            return plan;
        }
        if (task.equals("configure") && workspace.get().restore(folder) && survives(options, site, folder)) {
            build.log().note("Building on the last run's " + plan.build());
            configuring.put(folder, plan);
            Files.deleteIfExists(folder.resolve("CMakeCache.txt"));
            Map<Object, Object> sparingObjects = new HashMap<>(options);
            sparingObjects.put("fresh", false);
            return CmakePlan.of(task, sparingObjects, site);
        }
        return task.equals("build") ? building(plan, options, site, folder) : plan;
    }

    /** Only configuring tells which compilers and targets there are now. */
    private CmakePlan building(CmakePlan plan, Map<?, ?> options, BuildSite site, Path folder) throws IOException {
        BuildRecipe recipe = BuildRecipe.of(options, site, folder);
        CmakePlan configure = configuring.remove(folder);
        boolean emptied = configure != null && !survives(options, site, folder);
        recipe.saveIn(Files.createDirectories(folder));
        return emptied ? inTurn(configure, plan) : plan;
    }

    /** Deletes the folder if it would give stale results. */
    private boolean survives(Map<?, ?> options, BuildSite site, Path folder) throws IOException {
        Optional<String> change = BuildRecipe.of(options, site, folder).changeIn(folder);
        if (change.isPresent()) {
            build.log().note("Building " + site.directory().relativize(folder) + " from nothing: " + change.get());
            Folders.delete(folder);
        }
        return change.isEmpty();
    }

    private static CmakePlan inTurn(CmakePlan first, CmakePlan second) {
        Map<String, String> environment = new LinkedHashMap<>(first.environment());
        environment.putAll(second.environment());
        Map<Path, String> files = new HashMap<>(first.files());
        files.putAll(second.files());
        return new CmakePlan(
                second.build(),
                Stream.concat(first.commands().stream(), second.commands().stream())
                        .toList(),
                environment,
                files);
    }
}
