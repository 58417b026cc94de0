package io.jenkins.plugins.gpuci.engine.host;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** An exclusive lock among threads and processes, which the system lifts if its process dies. */
public final class ExclusiveLock implements Closeable {
    private static final long POLL_MILLIS = 10;
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    /** Closing any channel to a file drops the process's lock on it, so a process opens each file once at a time. */
    private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private ExclusiveLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Polls: a blocking lock belongs to the whole process, so the system sees deadlocks between unrelated threads. */
    public static ExclusiveLock acquire(Path file, Runnable onLongWait) throws IOException, InterruptedException {
        for (long polls = 0; ; polls++) {
            Optional<ExclusiveLock> lock = tryAcquire(file);
            if (lock.isPresent()) {
                return lock.get();
            }
            if (polls == PATIENCE.toMillis() / POLL_MILLIS) {
                onLongWait.run();
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    public static Optional<ExclusiveLock> tryAcquire(Path path) throws IOException {
        Path file = path.toFile().getCanonicalFile().toPath();
        if (!OPEN.add(file)) {
            return Optional.empty();
        }
        FileChannel channel = null;
        boolean locked = false;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            locked = channel.tryLock() != null;
            return locked ? Optional.of(new ExclusiveLock(file, channel)) : Optional.empty();
        } catch (OverlappingFileLockException heldThroughAnotherClassLoader) {
            return Optional.empty();
        } finally {
            if (!locked) {
                new ExclusiveLock(file, channel).close();
            }
        }
    }

    /** Needs no right to write. For the moment that it takes, {@link #tryAcquire} finds the lock taken. */
    public static boolean isHeld(Path path) throws IOException {
        Path file = path.toFile().getCanonicalFile().toPath();
        if (!OPEN.add(file)) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (OverlappingFileLockException heldThroughAnotherClassLoader) {
            return true;
        } catch (NoSuchFileException | AccessDeniedException unknowable) {
            return false;
        } finally {
            OPEN.remove(file);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            OPEN.remove(file);
        }
    }
}
