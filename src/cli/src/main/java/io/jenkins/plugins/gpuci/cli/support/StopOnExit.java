package io.jenkins.plugins.gpuci.cli.support;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C, interrupts the thread that armed it and gives that thread time to clean up and report. */
public final class StopOnExit {
    private static final int CLEAN_UP_SECONDS = 60;

    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread owner = Thread.currentThread();

    private StopOnExit() {}

    public static StopOnExit arm() {
        StopOnExit stop = new StopOnExit();
        Runtime.getRuntime().addShutdownHook(new Thread(stop::interruptAndWait, "gpu-ci stop"));
        return stop;
    }

    /** Lets the process end. */
    public void finished() {
        finished.countDown();
    }

    private void interruptAndWait() {
        if (finished.getCount() == 0) {
            return;
        }
        owner.interrupt();
        try {
            if (!finished.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS)) {
                System.err.println("gpu-ci: the clean-up did not finish within " + CLEAN_UP_SECONDS + " s");
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
