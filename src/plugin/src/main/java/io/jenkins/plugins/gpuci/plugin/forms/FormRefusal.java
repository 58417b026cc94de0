package io.jenkins.plugins.gpuci.plugin.forms;

import hudson.model.Failure;
import java.io.PrintWriter;

/** A value that a form may not have. A node's form would wrap a {@code FormException}, and show an internal error. */
final class FormRefusal extends Failure {
    private static final long serialVersionUID = 1L;

    FormRefusal(String message) {
        super(message);
    }

    /** The Snippet Generator shows this in place of its Groovy. */
    @Override
    public void printStackTrace(PrintWriter writer) {
        writer.println("// " + getMessage());
    }
}
