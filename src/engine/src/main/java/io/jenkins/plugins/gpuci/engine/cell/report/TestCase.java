package io.jenkins.plugins.gpuci.engine.cell.report;

/**
 * One test's result.
 *
 * @param className what groups it within its suite, or empty
 * @param seconds as the report gave it, or empty
 * @param message why it failed or was skipped
 * @param output of a flaky test, that of the run that failed
 */
public record TestCase(String className, String name, String seconds, Status status, String message, String output) {
    /** The message of a test that had started and has no result. */
    public static final String UNFINISHED = "Was running when the tests were stopped";

    /** From best to worst. */
    public enum Status {
        PASSED,
        SKIPPED,
        FLAKY,
        FAILED
    }

    public TestCase as(Status newStatus, String newMessage) {
        return new TestCase(className, name, seconds, newStatus, newMessage, output);
    }

    public TestCase in(String newClassName) {
        return new TestCase(newClassName, name, seconds, status, message, output);
    }

    public boolean failed() {
        return status == Status.FAILED;
    }

    /** Of two results from one run, as of a test's ranks or phases. */
    public TestCase worse(TestCase other) {
        return other.status.compareTo(status) > 0 ? other : this;
    }

    /** The result once the test has been run again. A skip mends nothing: the failure may have taken the card away. */
    public TestCase then(TestCase repeat) {
        if (repeat.failed() || status.compareTo(Status.FLAKY) < 0) {
            return repeat;
        }
        return repeat.status == Status.SKIPPED ? this : as(Status.FLAKY, message);
    }
}
