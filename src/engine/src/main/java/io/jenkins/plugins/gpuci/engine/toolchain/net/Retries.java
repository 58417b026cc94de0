package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import java.io.IOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;

/** Decides, for one transfer, whether a failure is worth another attempt and how long to wait for it. */
final class Retries {
    private static final int ATTEMPTS = 4;
    private static final Duration FIRST_WAIT = Duration.ofMillis(250);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private final String url;
    private final Progress progress;
    private final LeastSpeed speed;
    private long lastAdvanceNanos = System.nanoTime();
    private int failures;

    Retries(String url, Progress progress) {
        this.url = url;
        this.progress = progress;
        speed = new LeastSpeed(url);
    }

    /** Returns if the response carries the file, and throws otherwise. */
    void check(Transport.Response response) throws IOException {
        int status = response.status();
        switch (status) {
            case 200, 206 -> {}
            case 404, 410 -> throw new NotFound(url, status);
            case 401 -> throw new Unavailable(url + " was refused (HTTP 401): check the mirror's credentials");
            case 403 -> throw new Forbidden(url);
            case 407 ->
                throw new Unavailable("the proxy refused " + url + " (HTTP 407): check its credentials"
                        + (url.startsWith("https")
                                ? ", and that Java runs with -Djdk.http.auth.tunneling.disabledSchemes="
                                : ""));
            default -> {
                if (status != 408 && status != 429 && status < 500) {
                    throw new Unavailable(url + " answered HTTP " + status);
                }
                String seconds = response.headers().getOrDefault("retry-after", "");
                throw new Busy(status, Duration.ofSeconds(seconds.matches("\\d{1,9}") ? Long.parseLong(seconds) : 0));
            }
        }
    }

    /** A transfer that resumes, and moves at the least speed, is never given up on. */
    void advanced(int bytes) throws Unavailable {
        failures = 0;
        received(bytes);
    }

    /** For a transfer that a failure takes back to its start. */
    void received(int bytes) throws Unavailable {
        long now = System.nanoTime();
        speed.received(bytes, Duration.ofNanos(now - lastAdvanceNanos));
        lastAdvanceNanos = now;
    }

    /** Waits until the next attempt is due, or throws if there is to be none. */
    void failed(IOException failure) throws GpuCiException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        if (failure instanceof GpuCiException certain) {
            throw certain;
        }
        String cause = failure instanceof UnknownHostException
                ? "unknown host " + failure.getMessage()
                : Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        Duration wait = FIRST_WAIT.multipliedBy(1L << failures);
        if (failure instanceof Busy busy && busy.retryAfter.compareTo(wait) > 0) {
            wait = busy.retryAfter;
        }
        if (++failures == ATTEMPTS || wait.compareTo(LONGEST_WAIT) > 0 || failure instanceof UnknownHostException) {
            throw new Unavailable(url + " could not be fetched (" + cause + ")");
        }
        progress.log("Retrying " + url + " (" + cause + ")");
        Thread.sleep(wait.toMillis());
    }

    private static final class Busy extends IOException {
        private static final long serialVersionUID = 1L;

        private final Duration retryAfter;

        Busy(int status, Duration retryAfter) {
            super("HTTP " + status);
            this.retryAfter = retryAfter;
        }
    }
}
