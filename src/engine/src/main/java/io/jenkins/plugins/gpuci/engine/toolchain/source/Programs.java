package io.jenkins.plugins.gpuci.engine.toolchain.source;

import io.jenkins.plugins.gpuci.engine.host.Command;

/** Reports on the external programs that sources run. */
public final class Programs {
    private static final int LAST_WORDS_LENGTH = 300;

    private Programs() {}

    /** The end of a failed program's output, on one line. */
    public static String lastWords(Command.Completed result) {
        String output = result.output();
        String end = output.substring(Math.max(0, output.length() - LAST_WORDS_LENGTH));
        return end.isBlank() ? "exit status " + result.status() : end.strip().replaceAll("\\s+", " ");
    }
}
