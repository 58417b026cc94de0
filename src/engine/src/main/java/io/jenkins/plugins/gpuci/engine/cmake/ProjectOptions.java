package io.jenkins.plugins.gpuci.engine.cmake;

import java.util.List;
import java.util.Map;

/**
 * The options of {@code cmakeProject}. A text that was not given is null, and a number is 0.
 *
 * @param architectures under {@code cuda} and {@code rocm}, in CMake's spelling
 * @param ccache whether the agent has it and it is wanted
 */
record ProjectOptions(
        String source,
        String build,
        String preset,
        String buildPreset,
        boolean presetFolder,
        String buildType,
        String generator,
        Map<String, Object> definitions,
        Map<String, List<String>> architectures,
        List<String> arguments,
        boolean assertions,
        boolean lineInfo,
        int jobs,
        List<String> targets,
        String install,
        boolean ccache,
        boolean fresh) {}
