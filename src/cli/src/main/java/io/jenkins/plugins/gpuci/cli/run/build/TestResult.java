package io.jenkins.plugins.gpuci.cli.run.build;

/** One test case that {@code junit} published. */
public record TestResult(String suite, String name, Status status) {
    public enum Status {
        PASSED,
        FAILED,
        SKIPPED
    }
}
