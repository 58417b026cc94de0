package io.jenkins.plugins.gpuci.engine.card.watch;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.LeaseInEffect;
import io.jenkins.plugins.gpuci.engine.card.vendors.CardVendors;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The watches of this process, one for each lease, by its {@link LeaseMark}. */
public final class CardWatches {
    /** Before any time that {@link System#nanoTime} gives. */
    public static final long WHOLE_LEASE = Long.MIN_VALUE;

    /** Without persistence mode, {@code nvidia-smi} takes seconds to start. */
    private static final Duration FIRST_LISTING = Duration.ofSeconds(10);

    private static final String INTERRUPTED = "the watch on it was interrupted, as by a restart";

    private record Driver(CardVendor vendor, Host host) {}

    private static final Map<String, CardWatch> WATCHES = new ConcurrentHashMap<>();
    private static final Map<Driver, Lookout> LOOKOUTS = new ConcurrentHashMap<>();

    private CardWatches() {}

    /**
     * Returns once a process that starts would be seen. It does nothing if the lease is being watched.
     *
     * @param late whether the lease may have started processes already
     */
    public static void begin(Host host, String mark, List<Card> cards, boolean late) throws InterruptedException {
        CardVendor vendor = CardVendors.of(cards.get(0));
        Map<String, String> byPlace = new HashMap<>();
        cards.forEach(card ->
                vendor.placeOf(card).ifPresent(place -> byPlace.put(place, LeaseEnvironment.describe(List.of(card)))));
        CardWatch watch = new CardWatch(mark, cards.size(), byPlace);
        if (WATCHES.putIfAbsent(mark, watch) != null) {
            return;
        }
        if (host.os() != Os.LINUX) {
            watch.giveUp("cards are watched only on Linux");
        } else if (byPlace.size() < cards.size()) {
            watch.giveUp("such a card cannot be watched");
        } else {
            LOOKOUTS.compute(
                    new Driver(vendor, host),
                    (driver, running) ->
                            running != null && running.add(watch) ? running : Lookout.start(vendor, host, watch));
            watch.awaitListings(FIRST_LISTING);
        }
        if (late) {
            watch.missed(INTERRUPTED);
        }
    }

    /**
     * Of the innermost lease around a build that has these variables.
     *
     * @param since by this process's {@link System#nanoTime}, or {@link #WHOLE_LEASE}
     */
    public static CardUse use(Map<String, String> variables, long since) throws InterruptedException {
        int leased = new LeaseInEffect(variables).cardIds().size();
        if (leased == 0) {
            return CardUse.NO_LEASE;
        }
        String mark = LeaseMark.in(variables).stream().reduce("", (outer, inner) -> inner);
        CardWatch watch = WATCHES.get(mark);
        if (watch == null) {
            // A build may go on after a restart before its watch does.
            watch = new CardWatch(mark, leased, Map.of());
            watch.giveUp("no watch was kept on it");
        }
        return watch.useSince(since);
    }

    /** Empty if the lease was not being watched. */
    public static Optional<CardUse> end(String mark) throws InterruptedException {
        CardWatch watch = WATCHES.get(mark);
        try {
            return watch == null ? Optional.empty() : Optional.of(watch.useSince(WHOLE_LEASE));
        } finally {
            forget(mark);
            Sightings.discard(mark);
        }
    }

    /** For when nobody is left to ask for them. What they have seen is kept for later watches of the same leases. */
    public static void forgetAll() {
        WATCHES.keySet().forEach(CardWatches::forget);
    }

    private static void forget(String mark) {
        CardWatch watch = WATCHES.remove(mark);
        if (watch != null) {
            watch.giveUp();
            LOOKOUTS.values().forEach(lookout -> lookout.remove(watch));
        }
    }
}
