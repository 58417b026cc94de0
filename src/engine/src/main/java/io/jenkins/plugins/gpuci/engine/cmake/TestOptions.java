package io.jenkins.plugins.gpuci.engine.cmake;

import java.util.List;

/**
 * The options of {@code runCtest}. A text that was not given is null, and a number is 0.
 *
 * @param sanitizerToolkit where the library installed compute-sanitizer, if the enclosing CUDA has none
 */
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
        int testsPerCard,
        int timeoutSeconds,
        String sanitize,
        String sanitizerToolkit,
        List<String> arguments) {
    /** Whether ctest runs the tests under a memory checker of the project's. */
    boolean checksMemory() {
        return arguments.stream().anyMatch(word -> word.matches("(?i).*mem(ory)?check"));
    }
}
