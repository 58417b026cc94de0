package io.jenkins.plugins.gpuci.engine.card.watch;

import io.jenkins.plugins.gpuci.engine.card.spi.CardVendor;
import io.jenkins.plugins.gpuci.engine.card.spi.ProcessListing;
import io.jenkins.plugins.gpuci.engine.host.DaemonThreads;
import io.jenkins.plugins.gpuci.engine.host.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.Logger;

/** One thread that follows a vendor's listings for all of a host's leases, and ends when it has none. */
final class Lookout {
    private static final Logger LOGGER = Logger.getLogger(Lookout.class.getName());

    private final List<CardWatch> watches = new CopyOnWriteArrayList<>();
    private final Map<String, Map<Long, Opener>> openersByPlace = new HashMap<>();
    private boolean ended;

    static Lookout start(CardVendor vendor, Host host, CardWatch first) {
        Lookout lookout = new Lookout();
        lookout.watches.add(first);
        DaemonThreads.named("card watch")
                .newThread(() -> lookout.follow(vendor, host))
                .start();
        return lookout;
    }

    /** False if it has ended. */
    synchronized boolean add(CardWatch watch) {
        return !ended && watches.add(watch);
    }

    synchronized void remove(CardWatch watch) {
        watches.remove(watch);
    }

    private synchronized boolean goesOn() {
        ended = watches.isEmpty();
        return !ended;
    }

    private synchronized void end() {
        ended = true;
        watches.forEach(CardWatch::giveUp);
    }

    private void follow(CardVendor vendor, Host host) {
        try {
            vendor.listProcesses(host, this::see);
        } catch (IOException | UncheckedIOException | InterruptedException e) {
            LOGGER.log(Level.FINE, "Could not list the cards' processes", e);
        } finally {
            end();
        }
    }

    /** A process is identified at first sight, since a short one is gone soon after. */
    private boolean see(ProcessListing listing) {
        long now = System.nanoTime();
        Map<Long, Opener> openers = openersByPlace.computeIfAbsent(listing.place(), place -> new HashMap<>());
        openers.keySet().retainAll(listing.pids());
        listing.pids().forEach(pid -> openers.computeIfAbsent(pid, key -> Opener.identify(pid, listing.local(), now)));
        watches.forEach(watch -> watch.see(listing, openers.values(), now));
        return goesOn();
    }
}
