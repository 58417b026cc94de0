package io.jenkins.plugins.gpuci.engine.card.sampling;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.CardSample;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Reads the cards that it is told to watch. With none to watch it has no thread and no process. */
public final class Sampler {

    /** The memory of a slice, a partition or an APU takes several calls or a walk through many files to learn. */
    static final long COSTLY_INTERVAL_MILLIS = 5000;

    private record Costly(Host host, List<Card> cards) {}

    private final Consumer<CardSample> sink;
    private final Map<CardVendor, CardVendor.Meter> meters = new LinkedHashMap<>();
    private ScheduledExecutorService clock;
    private volatile Costly costly;

    /** @param sink called on several threads, and also for cards that were watched earlier */
    public Sampler(Consumer<CardSample> sink) {
        this.sink = sink;
        CardVendors.ALL.forEach(vendor -> meters.put(vendor, vendor.meter(sink)));
    }

    /** Replaces the cards that are watched. It does not wait for any driver. */
    public synchronized void watch(Host host, List<Card> cards) {
        if (cards.isEmpty()) {
            stop();
            return;
        }
        List<Card> unmetered = new ArrayList<>();
        meters.forEach((vendor, meter) -> unmetered.addAll(meter.watch(host, CardVendors.cardsOf(vendor, cards))));
        costly = new Costly(host, unmetered);
        if (clock == null) {
            clock = Executors.newScheduledThreadPool(2, DaemonThreads.named("sampler"));
            for (CardVendor.Meter meter : meters.values()) {
                clock.scheduleWithFixedDelay(meter::sample, 0, CardVendor.Meter.INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
            }
            clock.scheduleWithFixedDelay(this::sampleCostly, 0, COSTLY_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    public synchronized void stop() {
        if (clock != null) {
            // An interrupt while an agent loads a class would leave that class unusable.
            clock.shutdown();
            clock = null;
        }
        meters.values().forEach(CardVendor.Meter::stop);
    }

    private void sampleCostly() {
        Costly now = costly;
        try {
            Probe.occupancies(now.host(), now.cards())
                    .forEach((id, found) ->
                            sink.accept(new CardSample(id, System.currentTimeMillis(), null, found.usedMiB())));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
