package io.jenkins.plugins.gpuci.cli.run.build;

import java.util.Arrays;
import java.util.List;

/** How a build or a stage ended, from best to worst in Jenkins's order. */
public enum BuildResult {
    SUCCESS,
    UNSTABLE,
    FAILURE,
    NOT_BUILT,
    ABORTED;

    public static BuildResult of(Throwable failure) {
        return failure instanceof Aborted ? ABORTED : FAILURE;
    }

    public static BuildResult named(String name) {
        return Arrays.stream(values())
                .filter(result -> result.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new StepFailure("'" + name + "' is not a result; use one of " + List.of(values())));
    }

    public BuildResult worst(BuildResult other) {
        return compareTo(other) < 0 ? other : this;
    }
}
