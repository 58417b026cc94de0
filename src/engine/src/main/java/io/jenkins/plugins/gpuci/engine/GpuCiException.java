package io.jenkins.plugins.gpuci.engine;

import java.io.IOException;

/** A failure that a user can act on. Its message is one line, shown without a stack trace: the cause, then the remedy. */
public class GpuCiException extends IOException {
    private static final long serialVersionUID = 1L;

    public GpuCiException(String message) {
        super(message);
    }

    public GpuCiException(String message, Throwable cause) {
        super(message, cause);
    }
}
