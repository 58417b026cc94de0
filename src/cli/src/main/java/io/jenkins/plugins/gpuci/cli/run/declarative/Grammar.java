package io.jenkins.plugins.gpuci.cli.run.declarative;

import io.jenkins.plugins.gpuci.engine.cell.options.Nearest;
import java.util.List;
import java.util.Map;

/** The part of Declarative Pipeline that the runner knows: which directives each block may hold. */
final class Grammar {
    /** In the order in which they run. */
    static final List<String> POST_CONDITIONS =
            List.of("always", "aborted", "failure", "success", "unstable", "notBuilt", "unsuccessful", "cleanup");

    private static final List<String> CONDITIONS = List.of(
            "expression",
            "branch",
            "tag",
            "buildingTag",
            "changeRequest",
            "environment",
            "equals",
            "not",
            "allOf",
            "anyOf",
            "beforeAgent");

    private static final Map<String, List<String>> BLOCKS = Map.ofEntries(
            Map.entry(
                    "pipeline", List.of("agent", "environment", "options", "parameters", "triggers", "stages", "post")),
            Map.entry("stages", List.of("stage")),
            Map.entry("parallel", List.of("stage")),
            Map.entry(
                    "stage",
                    List.of(
                            "agent",
                            "environment",
                            "options",
                            "when",
                            "steps",
                            "stages",
                            "parallel",
                            "failFast",
                            "post")),
            Map.entry("agent", List.of("label", "node", "gpu")),
            Map.entry("node", List.of("label")),
            Map.entry("gpu", List.of("label", "count", "timeout", "retries")),
            Map.entry(
                    "options",
                    List.of(
                            "timeout",
                            "retry",
                            "skipDefaultCheckout",
                            "parallelsAlwaysFailFast",
                            "buildDiscarder",
                            "disableConcurrentBuilds",
                            "disableResume",
                            "durabilityHint",
                            "timestamps")),
            Map.entry("parameters", List.of("string", "text", "booleanParam", "choice")),
            Map.entry("triggers", List.of("cron", "pollSCM", "upstream", "githubPush")),
            Map.entry("post", POST_CONDITIONS),
            Map.entry("when", CONDITIONS),
            Map.entry("not", CONDITIONS),
            Map.entry("allOf", CONDITIONS),
            Map.entry("anyOf", CONDITIONS));

    private Grammar() {}

    static List<String> allowedIn(String block) {
        return BLOCKS.getOrDefault(block, List.of());
    }

    static String refusal(String name, String block) {
        List<String> known = allowedIn(block);
        String refusal = "gpu-ci run does not support '" + name + "' in " + block + " { }";
        return known.isEmpty()
                ? refusal
                : refusal + "; it knows " + String.join(", ", known)
                        + Nearest.to(name, known)
                                .map(near -> ". The nearest is '" + near + "'")
                                .orElse("");
    }

    static boolean holdsSteps(String name) {
        return name.equals("steps") || POST_CONDITIONS.contains(name);
    }
}
