package io.jenkins.plugins.gpuci.cli.run.build;

/** The run is being stopped, by the user or by an enclosing timeout. */
public class Aborted extends StepFailure {
    private static final long serialVersionUID = 1L;

    public Aborted(String message) {
        super(message);
    }

    /** What leaves the block whose time was up. Parallel branches beside that block go on. */
    public static final class ByTimeout extends Aborted {
        private static final long serialVersionUID = 1L;

        public ByTimeout(String message) {
            super(message);
        }
    }
}
