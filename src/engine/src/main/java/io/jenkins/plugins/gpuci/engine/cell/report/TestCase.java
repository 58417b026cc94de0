package io.jenkins.plugins.gpuci.engine.cell.report;

/**
 * One test's result.
 *
 * @param seconds as the report gave it, or empty
 * @param message why it failed or was skipped
 */
public record TestCase(String className, String name, String seconds, Status status, String message, String output) {
    public enum Status {
        PASSED,
        FAILED,
        SKIPPED
    }

    public TestCase as(Status newStatus, String newMessage) {
        return new TestCase(className, name, seconds, newStatus, newMessage, output);
    }
}
