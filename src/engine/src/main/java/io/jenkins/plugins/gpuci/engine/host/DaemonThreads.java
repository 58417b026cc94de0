package io.jenkins.plugins.gpuci.engine.host;

import java.util.concurrent.ThreadFactory;

/** Threads that never keep a process alive, since one that waits on a socket cannot be interrupted. */
public final class DaemonThreads {
    private DaemonThreads() {}

    public static ThreadFactory named(String job) {
        return work -> {
            Thread thread = new Thread(work, "gpu-ci " + job);
            thread.setDaemon(true);
            return thread;
        };
    }
}
