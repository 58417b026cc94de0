package io.jenkins.plugins.gpuci.engine.cell.suite;

import io.jenkins.plugins.gpuci.engine.cell.operation.Invocation;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;

/**
 * How to run a suite.
 *
 * @param beforeKill the order for an operation that keeps its results if it is stopped, or null
 * @param lacksSanitizer whether it must be planned again with a toolkit that has compute-sanitizer
 * @param begun for the operation that judges it
 */
public record SuitePlan(Invocation command, Map<String, String> beforeKill, boolean lacksSanitizer, Begun begun) {
    /**
     * @param time by the agent's {@link System#nanoTime}
     * @param folder the one that the suite's runner works in
     */
    public record Begun(long time, String folder) implements Serializable {
        public static Begun now(Path folder) {
            return new Begun(System.nanoTime(), folder.toString());
        }
    }
}
