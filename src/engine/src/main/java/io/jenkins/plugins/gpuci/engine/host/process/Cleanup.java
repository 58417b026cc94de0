package io.jenkins.plugins.gpuci.engine.host.process;

import java.time.Duration;
import java.util.List;

/** Ends leftovers, even for a thread that is itself being stopped, as by Ctrl-C or a timeout. */
public final class Cleanup {
    /** As long as Jenkins gives a process that it has asked to end. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** A driver needs seconds to free a large card, and a process cannot die before that. */
    private static final Duration LIMIT = Duration.ofSeconds(25);

    private Cleanup() {}

    /** Returns those that could not be ended. An interrupt is kept for afterwards. */
    public static List<String> end(Leftovers leftovers) {
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    return leftovers.end(GRACE, LIMIT);
                } catch (InterruptedException meanwhile) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
