package io.jenkins.plugins.gpuci.engine.host;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs jobs side by side. The first failure stops the rest. */
public final class Parallel {
    private static final int AT_ONCE = 4;
    private static final Duration REPORT_EVERY = Duration.ofSeconds(3);
    private static final Duration STOP_EVERY = Duration.ofMillis(100);
    private static final int STOP_ATTEMPTS = 300;

    private Parallel() {}

    /** @param stop ends what an interrupt alone would not */
    public static void run(List<Work<?>> jobs, Runnable report, Runnable stop)
            throws IOException, InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE, DaemonThreads.named("unpack"));
        try {
            CompletionService<Object> finished = new ExecutorCompletionService<>(threads);
            jobs.forEach(job -> finished.submit(job::run));
            long nextReport = System.nanoTime() + REPORT_EVERY.toNanos();
            for (int left = jobs.size(); left > 0; ) {
                Future<Object> job = finished.poll(nextReport - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (job == null) {
                    report.run();
                    nextReport += REPORT_EVERY.toNanos();
                } else {
                    job.get();
                    left--;
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } finally {
            threads.shutdownNow();
            // Their folders are about to be removed.
            for (int attempt = 0; attempt < STOP_ATTEMPTS && !threads.isTerminated(); attempt++) {
                stop.run();
                threads.awaitTermination(STOP_EVERY.toMillis(), TimeUnit.MILLISECONDS);
            }
        }
    }
}
