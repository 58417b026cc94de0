package io.jenkins.plugins.gpuci.engine.toolchain.net;

import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import java.time.Duration;

/** Gives up on a transfer that moves, but so slowly that it would hold its install, and those that wait for it, for days. */
final class LeastSpeed {
    private static final long BYTES_PER_SECOND = 1000;
    private static final Duration WINDOW = Duration.ofSeconds(30);

    /** A longer silence counts as this, so that a stall that a retry mends is not taken for slowness. */
    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);

    private final String url;
    private Duration elapsed = Duration.ZERO;
    private long bytes;

    LeastSpeed(String url) {
        this.url = url;
    }

    /** @param gap the time since the bytes before these */
    void received(int count, Duration gap) throws Unavailable {
        bytes += count;
        elapsed = elapsed.plus(gap.compareTo(LONGEST_GAP) < 0 ? gap : LONGEST_GAP);
        if (elapsed.compareTo(WINDOW) < 0) {
            return;
        }
        if (bytes < BYTES_PER_SECOND * WINDOW.toSeconds()) {
            throw new Unavailable(url + " is too slow: it sent " + bytes + " bytes in " + WINDOW.toSeconds()
                    + " s, and the least is 1 kB/s");
        }
        bytes = 0;
        elapsed = Duration.ZERO;
    }
}
