package io.jenkins.plugins.gpuci.cli.run.steps;

import io.jenkins.plugins.gpuci.cli.run.build.Log;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;

/** Hands a command's output to the log in whole lines, so that no secret or character is split. */
final class LogStream extends OutputStream {
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Log log;
    private final Charset encoding;

    LogStream(Log log, Charset encoding) {
        this.log = log;
        this.encoding = encoding;
    }

    @Override
    public void write(int value) {
        if (value == '\n') {
            endLine();
        } else {
            line.write(value);
        }
    }

    @Override
    public void close() {
        if (line.size() > 0) {
            endLine();
        }
    }

    private void endLine() {
        log.line(line.toString(encoding));
        line.reset();
    }
}
