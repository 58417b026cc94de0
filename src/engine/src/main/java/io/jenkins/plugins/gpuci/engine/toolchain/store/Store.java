package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.host.Work;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folder where an agent keeps toolchains, shared by all its builds and by any number of processes.
 *
 * <p>One lock, held only for moments, orders the taking of holds against removal. Whatever takes long is done in a
 * {@link StagingFolder} and appears by a rename.
 */
public record Store(Path root) {
    static final String TOOLCHAINS = "toolchains";
    static final String ARCHIVES = "archives";
    static final String CACHES = "caches";
    static final String WORK = "work";
    static final String OWN_PREFIX = "gpu-ci-";
    private static final String LOOKUPS = "lookups";
    private static final String SURVEYS = "surveys";
    private static final String LOCKS = "locks";
    private static final String HOLDS = "holds";

    /** @param toolchain the name of the folder that a question was last answered with */
    record Lookup(String toolchain, long expiresEpochMillis) {}

    record Failure(String reason, long expiresEpochMillis) {}

    public Store {
        root = root.toAbsolutePath().normalize();
    }

    public Path home(String name) {
        return root.resolve(TOOLCHAINS).resolve(name);
    }

    public List<StoreEntry> installed() throws IOException {
        List<StoreEntry> all = new ArrayList<>();
        for (Path home : Folders.list(root.resolve(TOOLCHAINS))) {
            StoreEntry.at(home).ifPresent(all::add);
        }
        return all;
    }

    /** False for a read-only store, and for another user's. Its toolchains can still be used, but not held. */
    public boolean isWritable() {
        return Stream.of(LOCKS + "/store", HOLDS, LOOKUPS).map(root::resolve).allMatch(Folders::canBeWritten);
    }

    /** Whether a toolchain is there, and has lost none of its files. */
    public boolean isWhole(Path home) throws IOException {
        Optional<StoreEntry> installed = StoreEntry.at(home);
        return installed.isPresent() && integrity().isWhole(installed.get());
    }

    /** Marks a toolchain as used now, and holds it. Empty if the store has no whole one at that home. */
    public Optional<StoreEntry> use(Path home, Hold hold) throws IOException, InterruptedException {
        if (!home.equals(home(Folders.name(home))) || !isWhole(home)) {
            return Optional.empty();
        }
        requireUsablePath();
        if (!isWritable()) {
            return StoreEntry.at(home);
        }
        return locked(() -> {
            Optional<StoreEntry> installed = StoreEntry.at(home);
            if (installed.isPresent()) {
                // Only its owner may set the time, so one that root installed keeps that of its install.
                Folders.touchIfOwn(home);
                holds().take(hold, item(home));
            }
            return installed;
        });
    }

    void requireUsablePath() throws GpuCiException {
        if (root.toString().contains(File.pathSeparator)) {
            throw new GpuCiException("The store's path " + root + " has a '" + File.pathSeparator
                    + "', so its programs cannot be put on PATH. Set GPU_CI_HOME to a folder without one.");
        }
    }

    /** Ends a named hold, and says whether there was one. */
    public boolean release(String holdName) throws IOException, InterruptedException {
        return holds().has(holdName)
                && isWritable()
                && locked(() -> {
                    holds().release(holdName);
                    return true;
                });
    }

    /** The toolchain that a question was last answered with, while that answer is fresh. */
    public Optional<StoreEntry> recall(String question) throws IOException {
        Optional<Lookup> fresh = StoreJson.read(lookupOf(question), Lookup.class)
                .filter(lookup -> lookup.expiresEpochMillis() > System.currentTimeMillis());
        return fresh.isEmpty()
                ? Optional.empty()
                : StoreEntry.at(home(fresh.get().toolchain()));
    }

    public void remember(String question, Path home, Duration freshFor) throws IOException {
        if (Files.isWritable(root.resolve(LOOKUPS))) {
            long expires = System.currentTimeMillis() + freshFor.toMillis();
            StoreJson.replace(lookupOf(question), new Lookup(Folders.name(home), expires));
        }
    }

    /** Why a question could not be answered, while that is fresh. */
    public Optional<String> recallFailure(String question) throws IOException {
        return StoreJson.read(lookupOf(question), Failure.class)
                .filter(failure -> failure.expiresEpochMillis() > System.currentTimeMillis())
                .map(Failure::reason);
    }

    public void rememberFailure(String question, String reason, Duration freshFor) throws IOException {
        if (Files.isWritable(root.resolve(LOOKUPS))) {
            StoreJson.replace(
                    lookupOf(question), new Failure(reason, System.currentTimeMillis() + freshFor.toMillis()));
        }
    }

    void forgetAnswersThatAreGone() throws IOException {
        for (Path file : Folders.list(root.resolve(LOOKUPS))) {
            Optional<Lookup> lookup = StoreJson.read(file, Lookup.class);
            if (lookup.isPresent() && !Files.exists(home(lookup.get().toolchain()))) {
                Files.deleteIfExists(file);
            }
        }
    }

    private Path lookupOf(String question) {
        return root.resolve(LOOKUPS).resolve(Sha256.of(question) + ".json");
    }

    Integrity integrity() {
        return new Integrity(root.resolve(SURVEYS));
    }

    Holds holds() {
        return new Holds(root.resolve(HOLDS));
    }

    /** The name by which holds and receipts know a folder of the store. */
    static String item(Path folder) {
        return Folders.name(Folders.parent(folder)) + "/" + Folders.name(folder);
    }

    <T> T locked(Work<T> action) throws IOException, InterruptedException {
        for (String folder : List.of(TOOLCHAINS, ARCHIVES, CACHES, WORK, LOOKUPS, SURVEYS, LOCKS, HOLDS)) {
            if (!Files.isDirectory(root.resolve(folder))) {
                Files.createDirectories(root.resolve(folder));
            }
        }
        return locked("store", () -> {}, action);
    }

    <T> T locked(String name, Runnable onLongWait, Work<T> action) throws IOException, InterruptedException {
        ExclusiveLock lock = ExclusiveLock.acquire(root.resolve(LOCKS).resolve(name.replace('/', '-')), onLongWait);
        try (lock) {
            return action.run();
        }
    }
}
