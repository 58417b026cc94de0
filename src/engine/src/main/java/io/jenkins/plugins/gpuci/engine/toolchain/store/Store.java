package io.jenkins.plugins.gpuci.engine.toolchain.store;

import io.jenkins.plugins.gpuci.engine.host.ExclusiveLock;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The folder where an agent keeps toolchains, shared by all its builds and by any number of processes.
 *
 * <p>One lock, held only for moments, orders the taking of holds against removal. Whatever takes long is done in a
 * {@link Workbench} and appears by a rename.
 */
public final class Store {
    static final String TOOLCHAINS = "toolchains";
    static final String ARCHIVES = "archives";
    static final String CACHES = "caches";
    static final String WORK = "work";
    static final String OWN_PREFIX = "gpu-ci-";
    private static final String LOOKUPS = "lookups";
    private static final String LOCKS = "locks";
    private static final String HOLDS = "holds";

    private final Path root;
    private final Holds holds;

    @FunctionalInterface
    interface Locked<T> {
        T run() throws IOException, InterruptedException;
    }

    record Lookup(String toolchain, long expiresEpochMillis) {}

    public Store(Path root) {
        this.root = root.toAbsolutePath().normalize();
        holds = new Holds(this.root.resolve(HOLDS));
    }

    /** {@code GPU_CI_HOME}, or else {@code gpu-ci} in the user's cache folder. */
    public static Path defaultFolder(Host host) {
        Function<String, Optional<Path>> folder =
                name -> host.variable(name).filter(value -> !value.isBlank()).map(Path::of);
        Path user = folder.apply("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
        Path cache =
                switch (host.os()) {
                    case LINUX -> folder.apply("XDG_CACHE_HOME").orElse(user.resolve(".cache"));
                    case WINDOWS -> folder.apply("LOCALAPPDATA").orElse(user.resolve("AppData/Local"));
                    case MACOS -> user.resolve("Library/Caches");
                };
        return folder.apply("GPU_CI_HOME").orElse(cache.resolve("gpu-ci"));
    }

    public Path root() {
        return root;
    }

    public Path home(String name) {
        return root.resolve(TOOLCHAINS).resolve(name);
    }

    public List<Installed> installed() throws IOException {
        List<Installed> all = new ArrayList<>();
        for (Path home : Folders.list(root.resolve(TOOLCHAINS))) {
            Receipt.in(home).ifPresent(receipt -> all.add(new Installed(home, receipt)));
        }
        return all;
    }

    /** Marks a toolchain as used now, and holds it. Empty if the store has none at that home. */
    public Optional<Installed> use(Path home, Hold hold) throws IOException, InterruptedException {
        if (!home.equals(home(Folders.name(home))) || !Files.isDirectory(home)) {
            return Optional.empty();
        }
        return locked(() -> {
            Optional<Receipt> receipt = Receipt.in(home);
            if (receipt.isPresent()) {
                Files.setLastModifiedTime(home, FileTime.from(Instant.now()));
                holds.take(hold, item(home));
            }
            return receipt.map(found -> new Installed(home, found));
        });
    }

    /** Ends a named hold. A name that holds nothing is not an error. */
    public void release(String holdName) throws IOException, InterruptedException {
        if (Files.isDirectory(root.resolve(HOLDS))) {
            locked(() -> {
                holds.release(holdName);
                return null;
            });
        }
    }

    /** The toolchain that a question was last answered with, while that answer is fresh. */
    public Optional<Installed> recall(String question) throws IOException {
        Optional<Path> home = Records.read(lookup(question), Lookup.class)
                .filter(lookup -> lookup.expiresEpochMillis() > System.currentTimeMillis())
                .map(lookup -> home(lookup.toolchain()));
        return home.isEmpty()
                ? Optional.empty()
                : Receipt.in(home.get()).map(found -> new Installed(home.get(), found));
    }

    public void remember(String question, Path home, Duration freshFor) throws IOException, InterruptedException {
        locked(() -> {
            long expires = System.currentTimeMillis() + freshFor.toMillis();
            Records.write(lookup(question), new Lookup(Folders.name(home), expires));
            return null;
        });
    }

    void forgetAnswersThatAreGone() throws IOException {
        for (Path file : Folders.list(root.resolve(LOOKUPS))) {
            if (Records.read(file, Lookup.class)
                    .filter(lookup -> !Files.exists(home(lookup.toolchain())))
                    .isPresent()) {
                Files.delete(file);
            }
        }
    }

    private Path lookup(String question) {
        return root.resolve(LOOKUPS).resolve(Sha256.of(question) + ".json");
    }

    Holds holds() {
        return holds;
    }

    /** The name by which holds and receipts know a folder of the store. */
    static String item(Path folder) {
        return Folders.name(Folders.parent(folder)) + "/" + Folders.name(folder);
    }

    <T> T locked(Locked<T> action) throws IOException, InterruptedException {
        for (String folder : List.of(TOOLCHAINS, ARCHIVES, CACHES, WORK, LOOKUPS, LOCKS, HOLDS)) {
            if (!Files.isDirectory(root.resolve(folder))) {
                Files.createDirectories(root.resolve(folder));
            }
        }
        return locked("store", () -> {}, action);
    }

    <T> T locked(String name, Runnable onLongWait, Locked<T> action) throws IOException, InterruptedException {
        ExclusiveLock lock = ExclusiveLock.acquire(root.resolve(LOCKS).resolve(name.replace('/', '-')), onLongWait);
        try (lock) {
            return action.run();
        }
    }
}
