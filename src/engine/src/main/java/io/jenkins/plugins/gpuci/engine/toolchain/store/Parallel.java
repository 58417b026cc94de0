package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.toolchain.net.Daemons;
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
final class Parallel {
    private static final Duration STOP_WITHIN = Duration.ofSeconds(30);

    private Parallel() {}

    static void run(List<Workbench.Work<?>> jobs, int atOnce, Duration reportEvery, Runnable report)
            throws IOException, InterruptedException {
        ExecutorService threads = Executors.newFixedThreadPool(atOnce, Daemons.named("unpack"));
        try {
            CompletionService<Object> finished = new ExecutorCompletionService<>(threads);
            jobs.forEach(job -> finished.submit(job::run));
            long nextReport = System.nanoTime() + reportEvery.toNanos();
            for (int left = jobs.size(); left > 0; ) {
                Future<Object> job = finished.poll(nextReport - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (job == null) {
                    report.run();
                    nextReport += reportEvery.toNanos();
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
            threads.awaitTermination(STOP_WITHIN.toSeconds(), TimeUnit.SECONDS);
        }
    }
}
