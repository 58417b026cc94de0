package io.jenkins.plugins.gpuci.engine.cell.evidence;

import java.util.ArrayList;
import java.util.List;

/**
 * What a build's files show of the toolchains around it, each named with its version.
 *
 * @param used also the host compiler, where CMake tells it
 * @param unknown those that it may or may not have used
 * @param hints sentences on what may have kept it from the unused ones
 */
public record Compiled(List<String> used, List<String> unused, List<String> unknown, List<String> hints) {
    List<String> clauses() {
        List<String> clauses = new ArrayList<>();
        if (!used.isEmpty()) {
            clauses.add("compiled with " + String.join(" and ", used));
        }
        if (!unused.isEmpty()) {
            clauses.add(nothingCompiled());
        }
        if (!unknown.isEmpty()) {
            clauses.add("the build's use of " + String.join(" and ", unknown) + " is not verified");
        }
        return clauses;
    }

    String nothingCompiled() {
        return "nothing was compiled with " + String.join(" or ", unused);
    }
}
