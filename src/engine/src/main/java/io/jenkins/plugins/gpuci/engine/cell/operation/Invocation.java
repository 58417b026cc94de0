package io.jenkins.plugins.gpuci.engine.cell.operation;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A command for the library to run, as {@code gpuCiRun} takes it.
 *
 * @param phase the one that it puts its cell in
 * @param directory where it runs, or empty for the current one
 * @param variables those that it gets beside the build's. An empty one is removed.
 */
public record Invocation(
        String phase, String label, List<String> words, String directory, Map<String, String> variables) {
    public Invocation {
        variables = new TreeMap<>(variables);
    }

    public Invocation(String phase, String label, List<String> words) {
        this(phase, label, words, "", Map.of());
    }

    public Invocation in(String folder) {
        return new Invocation(phase, label, words, folder, variables);
    }

    public Invocation with(Map<String, String> own) {
        return new Invocation(phase, label, words, directory, own);
    }
}
