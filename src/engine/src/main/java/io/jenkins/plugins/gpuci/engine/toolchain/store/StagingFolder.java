package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Work;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A private folder in the store, and a hold on what one operation needs. Both are swept away if it is killed. */
public final class StagingFolder implements Closeable {
    private static final Instant LONG_AGO = Instant.parse("2010-01-01T00:00:00Z");

    private final Store store;
    private final Holds.ProcessHold hold;
    private final Path folder;
    private final Set<String> uses = new TreeSet<>();
    private final List<Path> inUse = new CopyOnWriteArrayList<>();
    private final AtomicInteger places = new AtomicInteger();

    private StagingFolder(Store store) throws IOException, InterruptedException {
        this.store = store;
        hold = store.holds().open();
        folder = store.root()
                .resolve(Store.WORK)
                .resolve(Store.OWN_PREFIX + UUID.randomUUID().toString().substring(0, 8));
        store.holds().add(hold.folder(), Store.item(folder));
        Files.createDirectory(folder);
    }

    public static StagingFolder open(Store store) throws IOException, InterruptedException {
        return store.locked(() -> new StagingFolder(store));
    }

    /** A path that nothing else uses, on the store's volume. */
    public Path newPlace() {
        return folder.resolve(Integer.toString(places.incrementAndGet()));
    }

    /** A folder for another program's downloads. It is the first thing to go when the store is trimmed. */
    public Path cache(String name) throws IOException, InterruptedException {
        Path cache = store.root().resolve(Store.CACHES).resolve(Store.OWN_PREFIX + name);
        hold(List.of(cache));
        return Files.createDirectories(cache);
    }

    /** Runs an action that no other thread or process runs under the same name meanwhile. */
    public <T> T exclusively(String name, Progress progress, Work<T> work) throws IOException, InterruptedException {
        return store.locked(name, () -> progress.log("Waiting for another build that is installing " + name), work);
    }

    /** Keeps a toolchain's home from removal until this closes, whether or not it exists yet. */
    public void reserve(Path home) throws IOException, InterruptedException {
        store.requireUsablePath();
        hold(List.of(home));
    }

    /** Seals a finished tree and makes it appear at its home in one step. */
    public void publish(Tree tree, Path home, Receipt description) throws IOException {
        tree.finish();
        long bytes = seal(tree.root(), longAgo(Folders.name(home)));
        // Files linked from a cache count as the toolchain's own, since they outlive the cache.
        long shared = uses.isEmpty() ? 0 : Math.min(bytes, tree.sharedBytes());
        StoreJson.write(
                tree.root().resolve(Receipt.FILE), description.measured(List.copyOf(uses), bytes, bytes - shared));
        Folders.makeReadOnly(tree.root().resolve(Receipt.FILE), false);
        replace(tree.root(), home);
        store.integrity().forget(home);
        // Only now: moving a folder needs the right to write in it.
        Folders.makeReadOnly(home, true);
    }

    /**
     * Older than any build, so that make does not compile again what another agent built before this install. It differs
     * between toolchains, since ccache by itself tells compilers apart by their times.
     */
    private static FileTime longAgo(String name) {
        return FileTime.from(LONG_AGO.minusSeconds(Math.floorMod(name.hashCode(), 100_000_000)));
    }

    /** Makes everything below a folder read-only, and returns its size. Files that another toolchain has keep their time. */
    private static long seal(Path folder, FileTime time) throws IOException {
        long bytes = 0;
        for (Path entry : Folders.list(folder)) {
            BasicFileAttributes attributes =
                    Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!attributes.isSymbolicLink()) {
                bytes += attributes.isDirectory() ? seal(entry, time) : attributes.size();
                if (attributes.isRegularFile()
                        && attributes.lastModifiedTime().toInstant().isAfter(LONG_AGO)) {
                    Folders.setTimeIfOwn(entry, time);
                }
                Folders.makeReadOnly(entry, Files.isExecutable(entry));
            }
        }
        return bytes;
    }

    Store store() {
        return store;
    }

    void use(List<Path> items) throws IOException, InterruptedException {
        hold(items);
        items.forEach(item -> uses.add(Store.item(item)));
    }

    /** Moves a finished item into the store, in place of a damaged one if there is one. */
    void replace(Path finished, Path item) throws IOException {
        if (Files.exists(item) && !discard(item)) {
            throw isInUse(item)
                    ? Folders.inUse(item)
                    : new GpuCiException(item + " has lost files, and cannot be mended because it is not "
                            + Files.getOwner(folder).getName() + "'s. Have its owner remove it.");
        }
        Files.move(finished, item, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Takes an item out of the store in one step. Its files go when this closes. False if it is another user's, or in use. */
    boolean discard(Path item) throws IOException {
        if (Folders.foreignFolder(item, Files.getOwner(folder)).isPresent()) {
            return false;
        }
        Folders.makeWritable(item);
        try {
            Files.move(item, newPlace(), StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (FileSystemException refusal) {
            if (!Folders.meansInUse(refusal)) {
                throw refusal;
            }
            inUse.add(item);
            return false;
        }
    }

    /** Whether that is why an item could not be discarded. */
    boolean isInUse(Path item) {
        return inUse.contains(item);
    }

    /** Deletes all that is here, and returns what running programs have kept. The next sweep tries those again. */
    List<Path> empty() throws IOException {
        return Stream.concat(inUse.stream(), Folders.deleteUnlessInUse(folder).stream())
                .toList();
    }

    private void hold(List<Path> items) throws IOException, InterruptedException {
        store.locked(() -> {
            for (Path item : items) {
                store.holds().add(hold.folder(), Store.item(item));
            }
            return null;
        });
    }

    /** The hold's own folder goes when the next one opens, under the lock that removing it needs. */
    @Override
    public void close() throws IOException {
        try {
            empty();
        } finally {
            hold.lock().close();
        }
    }
}
