package io.jenkins.plugins.gpuci.plugin.tools.installations;

import edu.umd.cs.findbugs.annotations.NonNull;
import hudson.EnvVars;
import hudson.Extension;
import hudson.model.TaskListener;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepEnvironmentContributor;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Keeps the OpenCL toolchain ahead of CUDA and ROCm, which ship loaders of their own. Declarative applies the tools of
 * one block in no fixed order. Folders that belong to no toolchain keep their places.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class KhronosFirst extends StepEnvironmentContributor {
    private static final List<String> SEARCH_PATHS =
            List.of("PATH", "CMAKE_PREFIX_PATH", "CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH");

    @Override
    public void buildEnvironmentFor(
            @NonNull StepContext context, @NonNull EnvVars variables, @NonNull TaskListener log) {
        String khronos = variables.get(Kind.OPENCL.homeVariable());
        if (khronos == null) {
            return;
        }
        String separator = khronos.startsWith("/") ? ":" : ";";
        List<String> homes = List.of(variables.get(Environment.HOMES, "").split(separator));
        if (homes.size() > 1 && homes.contains(khronos)) {
            for (String name : SEARCH_PATHS) {
                variables.computeIfPresent(
                        name,
                        (key, path) -> String.join(separator, reorder(path.split(separator, -1), khronos, homes)));
            }
        }
    }

    private static List<String> reorder(String[] folders, String khronos, List<String> homes) {
        Predicate<String> ofToolchain = folder -> homes.stream().anyMatch(home -> isIn(home, folder));
        Iterator<String> sorted = Arrays.stream(folders)
                .filter(ofToolchain)
                .sorted(Comparator.comparing(folder -> !isIn(khronos, folder)))
                .iterator();
        return Arrays.stream(folders)
                .map(folder -> ofToolchain.test(folder) ? sorted.next() : folder)
                .toList();
    }

    private static boolean isIn(String home, String folder) {
        return folder.equals(home) || folder.startsWith(home + "/") || folder.startsWith(home + "\\");
    }
}
