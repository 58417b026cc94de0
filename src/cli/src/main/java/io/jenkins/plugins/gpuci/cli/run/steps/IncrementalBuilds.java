package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Build;
import io.jenkins.plugins.gpuci.cli.run.build.KeptWorkspace;
import io.jenkins.plugins.gpuci.engine.cell.cmake.BuildRecipe;
import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakePlan;
import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakeProject;
import io.jenkins.plugins.gpuci.engine.cell.cmake.Compile;
import io.jenkins.plugins.gpuci.engine.cell.cmake.Configure;
import io.jenkins.plugins.gpuci.engine.cell.cmake.ProjectOptions;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import io.jenkins.plugins.gpuci.engine.cell.operation.Operation;
import io.jenkins.plugins.gpuci.engine.cell.options.Fields;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lets {@code cmakeProject} build on the last run's folder. It is always configured from nothing, so no setting
 * lingers, and CMake then rewrites only the rules that differ.
 */
final class IncrementalBuilds {
    private final Build build;

    /** The folders that were brought back, which must be configured again if they turn out to be stale. */
    private final Set<Path> restored = new HashSet<>();

    IncrementalBuilds(Build build) {
        this.build = build;
    }

    Object perform(Operation.OnAgent operation, BuildSite site) throws IOException, InterruptedException {
        if (operation instanceof Configure configure) {
            return configure(configure, site);
        }
        return operation instanceof Compile compile ? compile(compile.options(), site) : operation.perform(site);
    }

    private CmakePlan configure(Configure asked, BuildSite site) throws IOException, InterruptedException {
        ProjectOptions options = asked.options();
        Path folder = CmakeProject.of(options, site).buildFolder();
        Optional<KeptWorkspace> workspace = build.folder().kept(folder);
        if (workspace.isEmpty() || !workspace.get().restore(folder) || !survives(options, site, folder)) {
            return asked.perform(site);
        }
        build.log().note("Building on the last run's " + site.directory().relativize(folder));
        restored.add(folder);
        Files.deleteIfExists(folder.resolve("CMakeCache.txt"));
        return new Configure(Fields.with(options, Map.of("fresh", false)), asked.guessed()).perform(site);
    }

    /** Only configuring tells which compilers and targets there are now. */
    private CmakePlan compile(ProjectOptions options, BuildSite site) throws IOException, InterruptedException {
        CmakePlan plan = new Compile(options).perform(site);
        Path folder = site.resolve(plan.build());
        if (build.folder().kept(folder).isEmpty()) {
            return plan;
        }
        BuildRecipe recipe = BuildRecipe.of(options, site, folder);
        boolean emptied = restored.remove(folder) && !survives(options, site, folder);
        recipe.saveIn(Files.createDirectories(folder));
        // The library keeps the variables of the first plan.
        return emptied ? new Configure(options, false).perform(site) : plan;
    }

    /** Deletes the folder if it would give stale results. */
    private boolean survives(ProjectOptions options, BuildSite site, Path folder) throws IOException {
        Optional<String> change = BuildRecipe.of(options, site, folder).changeIn(folder);
        if (change.isPresent()) {
            build.log().note("Building " + site.directory().relativize(folder) + " from nothing: " + change.get());
            Folders.delete(folder);
        }
        return change.isEmpty();
    }
}
