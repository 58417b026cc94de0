package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.StepFailure;
import io.jenkins.plugins.gpuci.engine.cell.FirstError;

/** A shell step that failed, with what its output says of the cause. */
final class ScriptFailure extends StepFailure {
    private static final long serialVersionUID = 1L;

    private final String explanation;

    ScriptFailure(String message, FirstError output) {
        super(message);
        explanation = output.explain(message);
    }

    @Override
    public String explanation() {
        return explanation;
    }
}
