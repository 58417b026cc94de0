package io.jenkins.plugins.gpuci.engine.card.spi;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Runs the vendors' programs for one look at the cards, all within one deadline. */
public final class VendorTools {
    /** A program stuck in the driver cannot be killed, so no second one is started until it has gone. */
    private static final Map<Path, CompletableFuture<?>> STUCK = new ConcurrentHashMap<>();

    private final Host host;
    private final Duration allowance;
    private final long endNanos;

    public VendorTools(Host host, Duration allowance) {
        this.host = host;
        this.allowance = allowance;
        this.endNanos = System.nanoTime() + allowance.toNanos();
    }

    public Host host() {
        return host;
    }

    public Command.Completed run(Path program, String... arguments) throws IOException, InterruptedException {
        CompletableFuture<?> stuck = STUCK.get(program);
        if (stuck != null && !stuck.isDone()) {
            throw new GpuCiException("an earlier call is still stuck in the driver; reset the card or reboot");
        }

        // The masks are applied to the answer, so that numbers in it count all of the machine's cards.
        Map<String, String> environment = new HashMap<>(host.environment());
        environment.keySet().removeAll(VisibleDevices.MASKS);
        try {
            return new Command(
                            program.toString(),
                            List.of(arguments),
                            environment,
                            Duration.ofNanos(endNanos - System.nanoTime()))
                    .run();
        } catch (Command.TimedOut e) {
            STUCK.put(program, e.exit());
            throw new GpuCiException("no answer within " + allowance.toSeconds() + " s; the driver may be hung", e);
        }
    }
}
