package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Work;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Lists the store and removes from it, never what a running build or install holds. */
public record Pruner(Store store) {
    /** The store may have been pointed at a folder that holds a user's own files. */
    private static final Pattern OURS =
            Pattern.compile("archives/(url-)?[0-9a-f]{64}|(caches|work)/" + Store.OWN_PREFIX + ".*");

    /**
     * @param removed the toolchains that went
     * @param foreign those that would have gone, but are another user's
     * @param inUse the files and folders that would have gone, but that Windows keeps for a running program
     */
    public record Pruned(
            List<StoredToolchain> removed,
            List<StoredToolchain> foreign,
            List<String> inUse,
            long freedBytes,
            long remainingBytes)
            implements Serializable {
        private Pruned leaving(List<Path> left) {
            return new Pruned(
                    removed, foreign, left.stream().map(Path::toString).toList(), freedBytes, remainingBytes);
        }
    }

    /** The toolchains in the store, the one used longest ago first. */
    public List<StoredToolchain> list() throws IOException, InterruptedException {
        if (!Files.isDirectory(store.root())) {
            return new ArrayList<>();
        }
        Work<List<StoredToolchain>> listing =
                () -> describe(store.installed(), store.holds().items());
        return store.isWritable() ? store.locked(listing) : listing.run();
    }

    /** Removes what killed installs left half done. */
    public void sweep(StagingFolder staging) throws IOException, InterruptedException {
        store.locked(() -> discardAllBut(store.holds().items(), Store.WORK, staging));
    }

    /**
     * Removes toolchains, the one used longest ago first, and then the archives that nothing needs.
     *
     * @param limitBytes toolchains go until the store is within this
     * @param unusedFor toolchains that were not used for this long go in any case
     */
    public Pruned prune(long limitBytes, Duration unusedFor) throws IOException, InterruptedException {
        if (!store.isWritable()) {
            throw new GpuCiException("The store in " + store.root() + " is read-only for "
                    + System.getProperty("user.name") + ". Prune it as its owner, where it can be written.");
        }
        try (StagingFolder staging = StagingFolder.open(store)) {
            Pruned pruned = store.locked(() -> prune(limitBytes, unusedFor, staging));
            return pruned.leaving(staging.empty());
        }
    }

    private Pruned prune(long limitBytes, Duration unusedFor, StagingFolder staging) throws IOException {
        Set<String> held = store.holds().items();
        List<StoreEntry> kept = store.installed();
        Map<String, Long> shared = sharedSizes();
        long caches = cacheBytes();
        long before =
                caches + shared.values().stream().mapToLong(Long::longValue).sum() + size(kept, Map.of());

        List<StoredToolchain> removed = new ArrayList<>();
        List<StoredToolchain> foreign = new ArrayList<>();
        for (StoredToolchain toolchain : describe(kept, held)) {
            Duration idle = Duration.ofMillis(System.currentTimeMillis() - toolchain.lastUsedEpochMillis());
            if (!toolchain.inUse() && (idle.compareTo(unusedFor) >= 0 || size(kept, shared) > limitBytes)) {
                Path home = Path.of(toolchain.home());
                if (staging.discard(home)) {
                    store.integrity().forget(home);
                    kept.removeIf(installed -> installed.home().equals(home));
                    removed.add(toolchain);
                } else if (!staging.isInUse(home)) {
                    foreign.add(toolchain);
                }
            }
        }
        Set<String> needed = new HashSet<>(held);
        kept.forEach(installed -> needed.addAll(installed.receipt().uses()));
        discardAllBut(needed, Store.ARCHIVES, staging);
        discardAllBut(held, Store.WORK, staging);
        // A cache would keep a removed toolchain's files on the disk.
        if (kept.isEmpty() || !removed.isEmpty() || size(kept, shared) + caches > limitBytes) {
            discardAllBut(held, Store.CACHES, staging);
            caches = cacheBytes();
        }
        store.forgetAnswersThatAreGone();
        long remaining = size(kept, shared) + caches;
        return new Pruned(removed, foreign, List.of(), before - remaining, remaining);
    }

    private Void discardAllBut(Set<String> needed, String folder, StagingFolder staging) throws IOException {
        for (Path item : Folders.list(store.root().resolve(folder))) {
            if (!needed.contains(Store.item(item))
                    && OURS.matcher(Store.item(item)).matches()) {
                staging.discard(item);
            }
        }
        return null;
    }

    private Map<String, Long> sharedSizes() throws IOException {
        Map<String, Long> sizes = new HashMap<>();
        for (Path archive : Folders.list(store.root().resolve(Store.ARCHIVES))) {
            ArchiveCache.contents(archive).ifPresent(contents -> sizes.put(Store.item(archive), contents.bytes()));
        }
        return sizes;
    }

    private long cacheBytes() {
        return Folders.list(store.root().resolve(Store.CACHES)).stream()
                .filter(cache -> OURS.matcher(Store.item(cache)).matches())
                .mapToLong(cache -> Folders.size(cache, Pruner::isUnshared))
                .sum();
    }

    private static boolean isUnshared(Path file) {
        try {
            return Files.getAttribute(file, "unix:nlink").equals(1);
        } catch (IOException | UnsupportedOperationException unknown) {
            return true;
        }
    }

    /** What these toolchains take together, counting each archive once. */
    private static long size(List<StoreEntry> toolchains, Map<String, Long> shared) {
        List<Receipt> receipts = toolchains.stream().map(StoreEntry::receipt).toList();
        return receipts.stream().mapToLong(Receipt::ownBytes).sum()
                + receipts.stream()
                        .flatMap(receipt -> receipt.uses().stream())
                        .distinct()
                        .mapToLong(item -> shared.getOrDefault(item, 0L))
                        .sum();
    }

    private static List<StoredToolchain> describe(List<StoreEntry> toolchains, Set<String> held) throws IOException {
        List<StoredToolchain> all = new ArrayList<>();
        for (StoreEntry installed : toolchains) {
            Receipt receipt = installed.receipt();
            all.add(new StoredToolchain(
                    receipt.kind(),
                    receipt.version(),
                    receipt.source(),
                    receipt.components(),
                    installed.home().toString(),
                    receipt.bytes(),
                    Files.getLastModifiedTime(installed.home()).toMillis(),
                    held.contains(Store.item(installed.home()))));
        }
        all.sort(Comparator.comparingLong(StoredToolchain::lastUsedEpochMillis));
        return all;
    }
}
