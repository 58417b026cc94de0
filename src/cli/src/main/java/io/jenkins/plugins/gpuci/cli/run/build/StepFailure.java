package io.jenkins.plugins.gpuci.cli.run.build;

/** A step failed for a reason that its message gives in full. Unchecked, since it passes through Groovy closures. */
public class StepFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StepFailure(String message) {
        super(message);
    }

    public StepFailure(String message, Throwable cause) {
        super(message, cause);
    }

    /** For the summary. The message is the one that Jenkins would give, which may say less. */
    public String explanation() {
        return getMessage();
    }
}
