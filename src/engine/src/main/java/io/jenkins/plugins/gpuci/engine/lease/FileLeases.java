package io.jenkins.plugins.gpuci.engine.lease;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.gpu.Card;
import io.jenkins.plugins.gpuci.engine.gpu.CardLabels;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Leases among the processes of one machine, as file locks: the system frees them when their holder dies. */
public final class FileLeases {
    private static final long POLL_MILLIS = 100;

    /** Closing any channel to a file drops the process's lock on it, so a held file is never opened again. */
    private static final Map<Path, FileChannel> HELD = new HashMap<>();

    private final Path folder;

    /** @param home the folder that the processes share */
    public FileLeases(Path home) {
        this.folder = home.resolve("leases").toAbsolutePath().normalize();
    }

    /** Cards that stay held until this is closed. */
    public final class Held implements Closeable {
        private final List<Card> cards;
        private final AtomicBoolean closed = new AtomicBoolean();

        private Held(List<Card> cards) {
            this.cards = cards;
        }

        public List<Card> cards() {
            return cards;
        }

        @Override
        public void close() throws IOException {
            if (!closed.getAndSet(true)) {
                unlock(cards);
            }
        }
    }

    /**
     * Waits for cards.
     *
     * @param environment the caller's variables, which name the cards of an enclosing lease
     * @param timeout zero for no limit
     */
    public Held acquire(
            Machine machine, Need need, Map<String, String> environment, Duration timeout, Consumer<String> log)
            throws IOException, InterruptedException {
        List<String> enclosing =
                List.of(environment.getOrDefault(LeaseEnvironment.DEVICES, "").split(","));
        machine.requirePossible(need, card -> card.id() != null && enclosing.contains(card.id()) && isTaken(card));
        if (machine.choose(need, Card::usable).isEmpty()) {
            Card faulty = machine.cards().stream()
                    .filter(card -> !card.usable())
                    .findFirst()
                    .orElseThrow();
            throw new GpuCiException(
                    "Asked for " + need + ", but " + faulty.displayName() + " is faulty: " + faulty.fault());
        }
        Files.createDirectories(folder);
        long start = System.nanoTime();
        List<Card> cards = tryTake(machine, need);
        if (cards.isEmpty()) {
            log.accept("Waiting for " + need);
        }
        while (cards.isEmpty()) {
            if (!timeout.isZero() && System.nanoTime() - start > timeout.toNanos()) {
                throw new GpuCiException("Timed out waiting for " + need + "; other processes hold them");
            }
            Thread.sleep(POLL_MILLIS);
            cards = tryTake(machine, need);
        }
        log.accept("Leased " + LeaseEnvironment.describe(cards));
        return new Held(cards);
    }

    /** An enclosing lease from Jenkins holds no lock here, and its cards are then the caller's to use. */
    private boolean isTaken(Card card) {
        try {
            if (!Files.exists(lockFile(card))) {
                return false;
            }
            boolean free = lock(card);
            if (free) {
                unlock(List.of(card));
            }
            return !free;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All or nothing, so that two processes never each hold half of what both want. */
    private List<Card> tryTake(Machine machine, Need need) throws IOException {
        Set<Card> busy = new HashSet<>();
        while (true) {
            List<Card> wanted = machine.choose(need, card -> card.usable() && !busy.contains(card));
            int locked = 0;
            while (locked < wanted.size() && lock(wanted.get(locked))) {
                locked++;
            }
            if (locked == wanted.size()) {
                return wanted;
            }
            busy.add(wanted.get(locked));
            unlock(wanted.subList(0, locked));
        }
    }

    private boolean lock(Card card) throws IOException {
        Path file = lockFile(card);
        synchronized (HELD) {
            if (HELD.containsKey(file)) {
                return false;
            }
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            try {
                if (channel.tryLock() != null) {
                    HELD.put(file, channel);
                }
                return HELD.containsKey(file);
            } finally {
                if (!HELD.containsKey(file)) {
                    channel.close();
                }
            }
        }
    }

    private void unlock(List<Card> cards) throws IOException {
        synchronized (HELD) {
            for (Card card : cards) {
                HELD.remove(lockFile(card)).close();
            }
        }
    }

    private Path lockFile(Card card) {
        return folder.resolve(CardLabels.slug(card.id()) + ".lock");
    }
}
