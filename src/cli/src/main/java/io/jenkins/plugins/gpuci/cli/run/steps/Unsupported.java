package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;

/** The Jenkinsfile uses something outside the runner's subset. */
public final class Unsupported extends StepFailure {
    private static final long serialVersionUID = 1L;

    public Unsupported(String what) {
        super("gpu-ci run does not support " + what + "; check the spelling, or run this on Jenkins");
    }
}
