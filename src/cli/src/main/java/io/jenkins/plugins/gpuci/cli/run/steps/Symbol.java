package io.jenkins.plugins.gpuci.cli.run.steps;

import java.util.Map;
import java.util.Set;

/** A value that a Jenkinsfile builds to hand to a step, such as {@code string(credentialsId: ...)}. */
public record Symbol(String name, Object argument) {
    static final Set<String> NAMES = Set.of(
            "string",
            "text",
            "booleanParam",
            "choice",
            "file",
            "parameters",
            "agent",
            "nonresumable",
            "gpuAllocation",
            "buildDiscarder",
            "logRotator",
            "disableConcurrentBuilds",
            "pipelineTriggers",
            "cron",
            "pollSCM");

    Map<?, ?> named() {
        return argument instanceof Map<?, ?> map ? map : Map.of();
    }
}
