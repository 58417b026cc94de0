package io.jenkins.plugins.gpuci.engine.sampling;

import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.gpu.Vendor;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.occupancy.Occupancies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Reads the cards that it is told to watch. With none to watch it has no thread and no process. */
public final class Sampler {
    static final long INTERVAL_MILLIS = 500;

    /** The memory of a slice, a partition or an APU takes several calls or a walk through many files to learn. */
    static final long COSTLY_INTERVAL_MILLIS = 5000;

    private record Watched(Host host, List<String> nvidia, Map<String, AmdCounters> amd, List<Card> costly) {}

    private final Consumer<CardSample> sink;
    private final NvidiaLoop loop;
    private ScheduledExecutorService clock;
    private volatile Watched watched;

    /** @param sink called on several threads, and also for cards that were watched earlier */
    public Sampler(Consumer<CardSample> sink) {
        this.sink = sink;
        this.loop = new NvidiaLoop(sink);
    }

    /** Replaces the cards that are watched. It does not wait for any driver. */
    public synchronized void watch(Host host, List<Card> cards) {
        if (cards.isEmpty()) {
            stop();
            return;
        }
        watched = sort(host, cards);
        if (clock == null) {
            clock = Executors.newScheduledThreadPool(2, Sampler::daemon);
            clock.scheduleWithFixedDelay(this::sample, 0, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
            clock.scheduleWithFixedDelay(this::sampleCostly, 0, COSTLY_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    public synchronized void stop() {
        if (clock != null) {
            // An interrupt while an agent loads a class would leave that class unusable.
            clock.shutdown();
            clock = null;
        }
        loop.stop();
    }

    static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "gpu-ci sampler");
        thread.setDaemon(true);
        return thread;
    }

    private static Watched sort(Host host, List<Card> cards) {
        Watched sorted = new Watched(host, new ArrayList<>(), new HashMap<>(), new ArrayList<>());
        for (Card card : cards) {
            Optional<AmdCounters> counters = AmdCounters.of(host, card);
            counters.ifPresent(found -> sorted.amd().put(card.id(), found));
            if (card.vendor() == Vendor.NVIDIA && card.migProfile() == null) {
                sorted.nvidia().add(card.id());
            } else if (counters.filter(AmdCounters::countsMemory).isEmpty()) {
                sorted.costly().add(card);
            }
        }
        return sorted;
    }

    private void sample() {
        followNvidia();
        watched.amd().forEach((id, counters) -> sink.accept(counters.read(id)));
    }

    private synchronized void followNvidia() {
        if (clock != null) {
            loop.follow(watched.host(), watched.nvidia());
        }
    }

    private void sampleCostly() {
        Watched now = watched;
        try {
            Occupancies.read(now.host(), now.costly())
                    .forEach((id, found) ->
                            sink.accept(new CardSample(id, System.currentTimeMillis(), null, found.usedMiB())));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
