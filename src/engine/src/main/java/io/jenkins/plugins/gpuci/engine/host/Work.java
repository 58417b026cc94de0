package io.jenkins.plugins.gpuci.engine.host;

import java.io.IOException;

/** Something to do that reads, writes or waits. */
@FunctionalInterface
public interface Work<T> {
    T run() throws IOException, InterruptedException;
}
