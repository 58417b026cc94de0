package io.jenkins.plugins.gpuci.engine.cell.cmake;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The compiler options that {@code assertions} and {@code lineInfo} add to every target, after the project's own. */
record CompileOptions(CmakeProject project) {
    static final String SCRIPT = "compile-options.cmake";
    private static final String HOOK = "CMAKE_PROJECT_INCLUDE_BEFORE";

    boolean areWanted() {
        return project.options().keepsAssertions() || project.options().lineInfo();
    }

    String fillIn(String script) {
        return script.replace("@ASSERTIONS@", String.valueOf(project.options().keepsAssertions()))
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
        boolean leftOver = !project.options().fresh()
                && CmakeCache.in(project.buildFolder())
                        .get(HOOK)
                        .filter(script -> script.matches(".*/" + CmakeProject.OWN_FILES + "/[^/]+"))
                        .isPresent();
        return leftOver ? List.of("-U" + HOOK) : List.of();
    }

    void requireAdded(CmakeCache cache) throws GpuCiException {
        if (areWanted()
                && cache.exists()
                && cache.get("GPU_CI_COMPILE_OPTIONS_ADDED").isEmpty()) {
            boolean assertions = project.options().keepsAssertions();
            throw new GpuCiException("Cannot " + (assertions ? "keep assertions" : "add lineInfo")
                    + ", as the project sets " + HOOK + " itself. Give that variable in definitions or a preset instead"
                    + (assertions ? ", or say assertions: false." : "."));
        }
    }
}
