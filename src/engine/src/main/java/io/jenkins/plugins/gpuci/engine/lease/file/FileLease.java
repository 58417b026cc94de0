package io.jenkins.plugins.gpuci.engine.lease.file;

import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.sampling.LeaseActivity;
import io.jenkins.plugins.gpuci.engine.card.sampling.LocalSampling;
import io.jenkins.plugins.gpuci.engine.card.vendors.LeaseEnvironment;
import io.jenkins.plugins.gpuci.engine.card.watch.CardUse;
import io.jenkins.plugins.gpuci.engine.card.watch.CardWatches;
import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.process.LeaseMark;
import io.jenkins.plugins.gpuci.engine.host.process.Leftovers;
import io.jenkins.plugins.gpuci.engine.host.process.ProcessTable;
import io.jenkins.plugins.gpuci.engine.lease.Need;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/** Cards that stay held until this is closed, which first ends the processes that were started with its variables. */
public final class FileLease implements Closeable {
    private final String mark = LeaseMark.of(UUID.randomUUID().toString());
    private final Map<CardLock, ExclusiveLock> locks = new HashMap<>();
    private final List<Card> cards;
    private final Consumer<String> log;
    private LocalSampling sampling;

    private FileLease(List<Card> cards, Consumer<String> log) {
        this.cards = cards;
        this.log = log;
    }

    /** All or nothing, so that two processes never each hold half of what both want. */
    static Optional<FileLease> tryTake(
            Need need, List<Card> cards, Function<Card, CardLock> lockOf, Consumer<String> log) throws IOException {
        FileLease lease = new FileLease(cards, log);
        boolean taken = false;
        try {
            for (Card card : cards) {
                CardLock lock = lockOf.apply(card);
                lock.tryAcquire().ifPresent(held -> lease.locks.put(lock, held));
                if (!lease.locks.containsKey(lock) || lock.mark().isPresent()) {
                    return Optional.empty();
                }
            }
            for (CardLock lock : lease.locks.keySet()) {
                lock.record(lease.mark, Requester.thisProcess(need.toString()));
            }
            taken = true;
            return Optional.of(lease);
        } finally {
            if (!taken) {
                lease.unlock();
            }
        }
    }

    /** Returns those that could not be ended. */
    static List<String> endLeftovers(String mark, String whose, Consumer<String> log) {
        Leftovers leftovers = new Leftovers(ProcessTable.local(), mark);
        List<String> found = leftovers.find();
        if (found.isEmpty()) {
            return found;
        }
        log.accept("Ending what " + whose + " left running: " + String.join(", ", found));
        return leftovers.end();
    }

    /** @param asked when the wait for it began, in milliseconds since the epoch */
    synchronized void measure(Host host, long asked) {
        sampling = LocalSampling.start(host, cards, asked);
        try {
            CardWatches.begin(host, mark, cards, false);
        } catch (InterruptedException stopped) {
            // The caller has yet to get the lease that it must close.
            Thread.currentThread().interrupt();
        }
    }

    public List<Card> cards() {
        return cards;
    }

    String mark() {
        return mark;
    }

    /** What to add to the variables of a command that is to run in this lease. */
    public Map<String, String> variables(Map<String, String> outside) {
        Map<String, String> variables = new TreeMap<>(LeaseEnvironment.of(cards));
        variables.put(LeaseMark.VARIABLE, LeaseMark.adding(mark, outside.get(LeaseMark.VARIABLE)));
        return variables;
    }

    @Override
    public synchronized void close() throws IOException {
        try {
            Optional<LeaseActivity> activity = sampling.finish();
            List<String> survivors = endLeftovers(mark, "the lease", log);
            if (survivors.isEmpty()) {
                for (CardLock lock : locks.keySet()) {
                    lock.forgetMark();
                }
            } else {
                log.accept("The next lease will wait for what cannot be ended: " + String.join(", ", survivors));
            }
            activity.ifPresent(measured -> measured.report().forEach(log));
            CardWatches.end(mark).map(CardUse::report).ifPresent(log);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } finally {
            unlock();
        }
    }

    private void unlock() throws IOException {
        for (ExclusiveLock lock : locks.values()) {
            lock.close();
        }
        locks.clear();
    }
}
