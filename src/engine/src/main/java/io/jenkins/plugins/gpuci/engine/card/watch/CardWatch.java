package io.jenkins.plugins.gpuci.engine.card.watch;

import io.jenkins.plugins.gpuci.engine.card.spi.ProcessListing;
import io.jenkins.plugins.gpuci.engine.card.watch.Sightings.Event;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** When one lease's processes were last seen on each card, and when they last could have been missed. Times are nanoTime's. */
final class CardWatch {
    /** Starting a process holds up NVIDIA's listing for about 100 ms. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private static final String UNLISTED = "the driver did not list the card's processes";

    private final String mark;
    private final int leased;
    private final Map<String, String> byPlace;
    private final Map<String, Long> lastListed = new HashMap<>();
    private final Map<String, Event> lastOpened;
    private Event trespass;
    private Event blind = Event.NEVER;
    private boolean givenUp;

    /** @param byPlace what the evidence calls each card that can be watched */
    CardWatch(String mark, int leased, Map<String, String> byPlace) {
        this.mark = mark;
        this.leased = leased;
        this.byPlace = byPlace;
        Sightings earlier = Sightings.saved(mark);
        lastOpened = new TreeMap<>(earlier.opened());
        trespass = earlier.trespass();
    }

    synchronized void see(ProcessListing listing, Collection<Opener> openers, long time) {
        String place = listing.place();
        for (Opener opener : openers) {
            if (byPlace.containsKey(place) && opener.marks().contains(mark)) {
                lastOpened.put(place, new Event(byPlace.get(place), time));
            } else if (opener.isInnermostIn(mark)) {
                trespass = new Event(opener.name() + " opened the card at " + place + ", outside the lease", time);
            }
        }
        if (!givenUp
                && openers.stream()
                        .anyMatch(each ->
                                each.firstListed() == time && each.marks().contains(mark))) {
            new Sightings(lastOpened, trespass).save(mark);
        }
        if (!byPlace.containsKey(place)) {
            return;
        }
        Long before = lastListed.put(place, time);
        if (!listing.whole() || (before != null && time - before > LONGEST_PAUSE.toNanos())) {
            missed(UNLISTED);
        } else if (before != null && openers.stream().anyMatch(each -> each.hidden() && each.firstListed() == time)) {
            missed("the agent cannot tell whose process opened it");
        }
        notifyAll();
    }

    /** Processes may have gone unseen until now. */
    synchronized void missed(String reason) {
        blind = givenUp ? blind : new Event(reason, System.nanoTime());
    }

    /** No more listings will come. */
    synchronized void giveUp(String reason) {
        blind = new Event(reason, Long.MAX_VALUE);
        givenUp = true;
        notifyAll();
    }

    void giveUp() {
        giveUp(UNLISTED);
    }

    /** Waits until each of its cards has been listed afresh. */
    synchronized void awaitListings(Duration patience) throws InterruptedException {
        long start = System.nanoTime();
        while (!givenUp
                && byPlace.keySet().stream().anyMatch(place -> lastListed.getOrDefault(place, start) <= start)) {
            long left = patience.toNanos() - (System.nanoTime() - start);
            if (left <= 0) {
                // The first listing, when it comes, is then late too.
                byPlace.keySet().forEach(place -> lastListed.putIfAbsent(place, start));
                missed(UNLISTED);
                return;
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }

    synchronized CardUse useSince(long start) throws InterruptedException {
        if (openedSince(start).isEmpty()) {
            awaitListings(LONGEST_PAUSE);
        }
        return new CardUse(leased, openedSince(start), trespass.since(start), blind.since(start));
    }

    private List<String> openedSince(long start) {
        return lastOpened.values().stream()
                .map(event -> event.since(start))
                .filter(card -> !card.isEmpty())
                .toList();
    }
}
