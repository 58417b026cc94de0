package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Tree;
import io.jenkins.plugins.gpuci.engine.toolchain.archive.Unpacker;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import io.jenkins.plugins.gpuci.engine.toolchain.store.ArchiveCache;
import io.jenkins.plugins.gpuci.engine.toolchain.store.DiskSpace;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Pruner;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Receipt;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StagingFolder;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Store;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StoreEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Carries out a plan, once however many builds ask for it at the same time. */
record InstallRunner(Kind kind, Source source, InstallPlan plan, SourceContext context) {
    private static final int NAME_HASH_LENGTH = 10;
    private static final Duration LONG_UNUSED = Duration.ofDays(30);

    private Store store() {
        return context.store();
    }

    /** The plan's archives, with the pinned checksums. */
    List<Archive> archives() {
        Map<String, String> pinned = context.settings().checksums();
        return plan.archives().stream()
                .map(archive -> new Archive(
                        archive.name(),
                        archive.url(),
                        archive.size(),
                        pinned.getOrDefault(archive.name(), archive.sha256())))
                .toList();
    }

    Path home() {
        return plan.outsideHome().orElseGet(() -> store().home(name()));
    }

    /** Plans with the same contents share a folder. */
    private String name() {
        String contents = archives().stream()
                .map(archive -> Objects.requireNonNullElse(archive.sha256(), archive.url()))
                .sorted()
                .collect(Collectors.joining(" ", source + " " + context.platform() + " ", ""));
        return kind.id() + "-" + plan.version() + "-" + Sha256.of(contents).substring(0, NAME_HASH_LENGTH)
                + StoreEntry.suffixOf(Families.of(kind).revision(source));
    }

    /** Returns the toolchain, unless it stands outside the store. */
    Optional<StoreEntry> run(Hold hold) throws IOException, InterruptedException {
        if (plan.outsideHome().flatMap(Families.of(kind)::versionAt).isPresent()) {
            return Optional.empty();
        }
        for (Archive archive : plan.archives()) {
            checkPin(archive);
        }
        try (StagingFolder staging = StagingFolder.open(store())) {
            staging.reserve(store().home(name()));
            new Pruner(store()).sweep(staging);
            // Not under the lock at first, whose file may be another user's.
            if (!store().isWhole(home())) {
                staging.exclusively(name(), context.progress(), () -> store().isWhole(home()) ? null : build());
            }
            Optional<StoreEntry> installed = store().use(home(), hold);
            keepWithinLimit();
            return installed;
        }
    }

    private void checkPin(Archive archive) throws GpuCiException {
        String pinned = context.settings().checksums().get(archive.name());
        if (pinned != null && !Sha256.isWellFormed(pinned)) {
            throw new GpuCiException(
                    "The checksum pinned for " + archive.name() + " is not a SHA-256. Give its 64 hexadecimal digits.");
        }
        if (pinned != null && archive.sha256() != null && !pinned.equals(archive.sha256())) {
            throw new GpuCiException(
                    "Wrong checksum for " + archive.name() + ": " + pinned + " is pinned but the index says "
                            + archive.sha256() + ". Check the mirror, or correct the pinned checksum.");
        }
    }

    /** In a staging folder of its own, so that the caches it used can go when the store is trimmed afterwards. */
    private Void build() throws IOException, InterruptedException {
        try (StagingFolder staging = StagingFolder.open(store())) {
            build(staging);
        }
        return null;
    }

    private void build(StagingFolder staging) throws IOException, InterruptedException {
        Progress progress = context.progress();
        String title = kind.displayName() + " " + plan.version();
        boolean mending = plan.outsideHome().isEmpty() && Receipt.isIn(home());
        progress.log("Installing " + title + " from " + source.id() + (mending ? " again: it has lost files" : ""));
        ArchiveCache cache = new ArchiveCache(staging, context.transport(), new Unpacker(context.host()), progress);
        Tree tree = new Tree(staging.newPlace());
        DiskSpace space = DiskSpace.of(store().root());
        try {
            plan.recipe().build(new InstallPlan.Site(tree, home(), archives(), cache, staging));
            if (plan.outsideHome().isEmpty()) {
                List<Archive> seen = archives().stream().map(cache::asSeen).toList();
                staging.publish(
                        tree,
                        home(),
                        Receipt.of(kind, plan.version(), source, context.platform(), plan.components(), seen));
            }
        } catch (IOException e) {
            throw space.explain(e);
        }
        progress.log("Installed " + title + " in " + home());
    }

    private void keepWithinLimit() throws IOException, InterruptedException {
        long limit = context.settings().storeLimitBytes();
        if (limit <= 0) {
            List<StoredToolchain> all = new Pruner(store()).list();
            long unused = all.stream()
                    .filter(each -> each.lastUsedEpochMillis() < System.currentTimeMillis() - LONG_UNUSED.toMillis())
                    .count();
            if (unused > 0) {
                context.progress()
                        .log("The store has no limit, and of its " + all.size() + " toolchains " + unused
                                + (unused == 1 ? " has" : " have") + " not been used for " + LONG_UNUSED.toDays()
                                + " days. To have such ones removed,"
                                + " set storeLimit in Jenkins, or GPU_CI_STORE_LIMIT at the command line.");
            }
            return;
        }
        Pruner.Pruned result = new Pruner(store()).prune(limit, ChronoUnit.FOREVER.getDuration());
        String within = "the store's limit of " + Sizes.format(limit);
        for (StoredToolchain evicted : result.removed()) {
            context.progress()
                    .log("Evicted " + evicted.kind().displayName() + " " + evicted.version() + " to keep " + within);
        }
        if (result.remainingBytes() > limit) {
            context.progress()
                    .log("Toolchains in use take " + Sizes.format(result.remainingBytes()) + ", more than " + within);
        }
    }
}
