package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.cell.cache.CompilerLauncher;
import io.jenkins.plugins.gpuci.engine.cell.operation.BuildSite;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What every target gets once the project has been read: the compiler options of {@code assertions} and {@code lineInfo}.
 *
 * @param launchesCxx whether it also gets the compiler cache's launcher for C++, unless it has one of its own
 */
record CompileOptions(CmakeProject project, boolean launchesCxx) {
    static final String SCRIPT = "compile-options.cmake";
    private static final String HOOK = "CMAKE_PROJECT_INCLUDE_BEFORE";

    static CompileOptions of(CmakeProject project) throws IOException, InterruptedException {
        BuildSite site = project.site();
        return new CompileOptions(
                project,
                project.options().ccache()
                        && CompilerLauncher.at(site).isPresent()
                        && CompilerLauncher.mustSpareCxx(site));
    }

    boolean areWanted() {
        return launchesCxx || addsOptions(project);
    }

    private static boolean addsOptions(CmakeProject project) {
        return project.options().keepsAssertions() || project.options().lineInfo();
    }

    String fillIn(String script) {
        return script.replace("@ASSERTIONS@", String.valueOf(project.options().keepsAssertions()))
                .replace("@LAUNCHES_CXX@", String.valueOf(launchesCxx))
                .replace("@LINE_INFO@", String.valueOf(project.options().lineInfo()));
    }

    /** CMake has room for one such script, so ours runs the project's own. */
    List<String> arguments() {
        Map<String, Object> hook = new LinkedHashMap<>();
        if (areWanted()) {
            hook.put(HOOK, project.site().absolute(project.ownFile(SCRIPT)));
            project.definition(HOOK).ifPresent(theirs -> hook.put("GPU_CI_PROJECT_INCLUDE_BEFORE", theirs));
        }
        return Definitions.flags(hook);
    }

    /** What keeps an earlier configuration's script from being run again. */
    List<String> withdrawal() throws IOException {
        boolean leftOver = !project.options().fresh() && namesOurScript(CmakeCache.in(project.buildFolder()));
        return leftOver ? List.of("-U" + HOOK) : List.of();
    }

    private static boolean namesOurScript(CmakeCache cache) {
        return cache.get(HOOK)
                .filter(script -> script.matches(".*/" + CmakeProject.OWN_FILES + "/[^/]+"))
                .isPresent();
    }

    /** A project's {@code set(... CACHE ...)} loses to the command line, and leaves no trace but the entry's type. */
    static void requireNoneDisplaced(CmakeProject project, CmakeCache cache) throws IOException {
        if (namesOurScript(cache)
                && project.definition(HOOK).isEmpty()
                && !CmakeCache.undeclaredIn(project.buildFolder()).contains(HOOK)) {
            throw new GpuCiException(
                    "The project has a default for " + HOOK + ", which gpu-ci's own script has replaced."
                            + " Give that variable in definitions or a preset, and both are run.");
        }
    }

    /** The launcher can be done without. */
    static void requireAdded(CmakeProject project, CmakeCache cache) throws GpuCiException {
        if (addsOptions(project)
                && cache.exists()
                && cache.get("GPU_CI_COMPILE_OPTIONS_ADDED").isEmpty()) {
            boolean assertions = project.options().keepsAssertions();
            throw new GpuCiException("Cannot " + (assertions ? "keep assertions" : "add lineInfo")
                    + ", as the project sets " + HOOK + " itself. Give that variable in definitions or a preset instead"
                    + (assertions ? ", or say assertions: false." : "."));
        }
    }
}
