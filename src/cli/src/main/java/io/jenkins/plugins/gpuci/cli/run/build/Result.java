package io.jenkins.plugins.gpuci.cli.run.build;

import java.util.Arrays;
import java.util.List;

/** How a build or a stage ended, from best to worst in Jenkins's order. */
public enum Result {
    SUCCESS,
    UNSTABLE,
    FAILURE,
    NOT_BUILT,
    ABORTED;

    public static Result of(Throwable failure) {
        return failure instanceof Aborted ? ABORTED : FAILURE;
    }

    public static Result named(String name) {
        return Arrays.stream(values())
                .filter(result -> result.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new StepFailure("'" + name + "' is not a result; use one of " + List.of(values())));
    }

    public Result worst(Result other) {
        return compareTo(other) < 0 ? other : this;
    }
}
