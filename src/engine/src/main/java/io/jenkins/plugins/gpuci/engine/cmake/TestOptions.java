package io.jenkins.plugins.gpuci.engine.cmake;

import java.util.List;

/** The options of {@code runCtest}. A text that was not given is null, and a number is 0. */
record TestOptions(
        String build,
        String buildType,
        String preset,
        String name,
        String labels,
        String excludeLabels,
        String tests,
        String excludeTests,
        int jobs,
        int timeoutSeconds,
        List<String> arguments) {}
