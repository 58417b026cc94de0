package io.jenkins.plugins.gpuci.cli.run.steps;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Interrupts the thread that set it, unless it is cancelled in time. */
final class Alarm {
    private final Thread owner = Thread.currentThread();
    private boolean cancelled;
    private boolean rang;

    private Alarm() {}

    static Alarm after(Duration delay) {
        Alarm alarm = new Alarm();
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS)
                .execute(alarm::ring);
        return alarm;
    }

    private synchronized void ring() {
        if (!cancelled) {
            rang = true;
            owner.interrupt();
        }
    }

    /** Returns whether it rang, and then takes back an interrupt that nothing has seen yet. */
    synchronized boolean cancel() {
        if (rang && !cancelled) {
            Thread.interrupted();
        }
        cancelled = true;
        return rang;
    }
}
