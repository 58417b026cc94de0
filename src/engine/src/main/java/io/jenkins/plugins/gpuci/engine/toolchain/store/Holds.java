package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Records which items of the store are in use, an item being a path such as {@code toolchains/cuda-12.1.1-0a1b}. Each
 * hold is a folder with an empty file for each item. Whatever changes them needs the store's lock.
 */
record Holds(Path folder) {
    private static final String NAMED = "named-";
    private static final String LOCK = "alive";

    /** Kept reachable, because a collected channel would drop its lock. */
    private static final Map<Path, ProcessHold> UNTIL_EXIT = new ConcurrentHashMap<>();

    /** A hold that lasts while its lock does. */
    record ProcessHold(Path folder, ExclusiveLock lock) {}

    void take(Hold hold, String item) throws IOException, InterruptedException {
        if (hold.lifetime() == Hold.Lifetime.NAMED) {
            add(named(hold.name()), item);
        } else if (hold.lifetime() == Hold.Lifetime.PROCESS) {
            ProcessHold mine = UNTIL_EXIT.get(folder);
            if (mine == null || !Files.isDirectory(mine.folder())) {
                mine = open();
                UNTIL_EXIT.put(folder, mine);
            }
            add(mine.folder(), item);
        }
    }

    boolean has(String name) {
        return Files.isDirectory(named(name));
    }

    void release(String name) throws IOException {
        Folders.delete(named(name));
    }

    ProcessHold open() throws IOException, InterruptedException {
        removeEnded();
        Path hold = Files.createDirectories(folder.resolve("process-" + UUID.randomUUID()));
        return new ProcessHold(hold, ExclusiveLock.acquire(hold.resolve(LOCK), () -> {}));
    }

    void add(Path hold, String item) throws IOException {
        Path marker = Files.createDirectories(hold).resolve(item.replace('/', '='));
        Files.write(marker, new byte[0]);
        Files.setLastModifiedTime(hold, FileTime.from(Instant.now()));
    }

    /** The items in use. */
    Set<String> items() throws IOException {
        Set<String> items = new HashSet<>();
        for (Path hold : all()) {
            if (!hasEnded(hold)) {
                Folders.list(hold)
                        .forEach(marker -> items.add(Folders.name(marker).replace('=', '/')));
            }
        }
        return items;
    }

    /** Another user's stay, and do no harm. */
    private void removeEnded() throws IOException {
        for (Path hold : all()) {
            if (Files.isWritable(hold) && hasEnded(hold)) {
                Folders.delete(hold);
            }
        }
    }

    private List<Path> all() {
        return Folders.list(folder).stream()
                .filter(hold -> Folders.name(hold).matches("(named|process)-[0-9a-f-]{32,36}"))
                .toList();
    }

    private static boolean hasEnded(Path hold) throws IOException {

        if (Folders.name(hold).startsWith(NAMED)) {
            Instant taken = Files.getLastModifiedTime(hold).toInstant();
            return taken.plus(Hold.LAPSES_AFTER).isBefore(Instant.now());
        }
        return !ExclusiveLock.isHeld(hold.resolve(LOCK));
    }

    private Path named(String name) {
        return folder.resolve(NAMED + Sha256.of(name).substring(0, 32));
    }
}
