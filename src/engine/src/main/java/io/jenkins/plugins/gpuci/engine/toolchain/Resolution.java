package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.MirrorKind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Unavailable;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.WrongContents;
import io.jenkins.plugins.gpuci.engine.toolchain.source.InstallPlan;
import io.jenkins.plugins.gpuci.engine.toolchain.source.PreinstalledFinder;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import io.jenkins.plugins.gpuci.engine.toolchain.source.ToolchainFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Receipt;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Store;
import io.jenkins.plugins.gpuci.engine.toolchain.store.StoreEntry;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers one request by going through the sources in order, using the network only when it must. */
final class Resolution {
    private static final Duration LOOK_UP_EVERY = Duration.ofDays(1);
    private static final Duration WHILE_OFFLINE = Duration.ofHours(1);
    private static final Duration FOR_GOOD = Duration.ofDays(36_500);

    private final ToolchainRequest request;
    private final SourceContext context;
    private final Store store;
    private final ToolchainFamily family;
    private final List<String> passedOver = new ArrayList<>();
    private int logged;
    private boolean askedASource;

    @FunctionalInterface
    private interface Attempt {
        Toolchain from(Source source) throws IOException, InterruptedException;
    }

    Resolution(ToolchainRequest request, SourceContext context) {
        this.request = request;
        this.context = context;
        store = context.store();
        family = Families.of(request.kind());
    }

    Toolchain install(Hold hold) throws IOException, InterruptedException {
        try {
            return firstOf(source -> install(source, hold));
        } catch (FileSystemException e) {
            throw new GpuCiException(
                    "The store in " + store.root() + " cannot be written ("
                            + e.getClass().getSimpleName() + ": " + e.getMessage()
                            + "). Check its owner and free space, or move it.",
                    e);
        }
    }

    Toolchain plan() throws IOException, InterruptedException {
        return firstOf(source -> toolchain(planned(source, provider(source))));
    }

    private Toolchain firstOf(Attempt attempt) throws IOException, InterruptedException {
        for (Source source : family.sources(context.settings())) {
            try {
                if (source != Source.SYSTEM) {
                    return attempt.from(source);
                }
                Preinstalled found = PreinstalledFinder.choose(request, family, context);
                logPassedOver();
                return toolchain(found.release(), source, Path.of(found.home()), List.of(), List.of());
            } catch (Unavailable e) {
                passedOver.add(source.id() + ": " + e.getMessage());
            }
        }
        throw new GpuCiException("No source has " + request
                + (passedOver.isEmpty() ? "" : " (" + String.join("; ", passedOver) + ")") + ". " + family.remedy());
    }

    private Toolchain install(Source source, Hold hold) throws IOException, InterruptedException {
        Optional<StoreEntry> known = store.recall(question()).filter(this::serves);
        if (known.isEmpty() && (family.isSettled(request) || !store.isWritable())) {
            known = bestInstalled(source);
        }
        Optional<StoreEntry> held = known.isEmpty() || isToBeMadeAgain(known.get())
                ? Optional.empty()
                : store.use(known.get().home(), hold);
        if (held.isPresent()) {
            if (askedASource) {
                // An earlier source was asked in vain, and need not be next time.
                remember(held.get(), WHILE_OFFLINE);
            }
            return toolchain(held.get());
        }
        try {
            return installAnew(source, provider(source), hold);
        } catch (Unavailable e) {
            return toolchain(offline(source, hold, e));
        } catch (AccessDeniedException e) {
            if (bestInstalled(source).isEmpty()) {
                throw e;
            }
            return toolchain(offline(source, hold, new Unavailable(e.getFile() + " cannot be written")));
        }
    }

    /** One of another revision still serves where the store is read-only, or the source has just failed. */
    private boolean isToBeMadeAgain(StoreEntry installed) throws IOException {
        return !isCurrent(installed)
                && store.isWritable()
                && store.recallFailure(installed.home().toString()).isEmpty();
    }

    private boolean isCurrent(StoreEntry installed) {
        return installed.isOfRevision(family.revision(installed.receipt().source()));
    }

    private Toolchain installAnew(Source source, InstallPlan.Provider provider, Hold hold)
            throws IOException, InterruptedException {
        InstallRunner installation = planned(source, provider);
        Optional<StoreEntry> installed;
        try {
            installed = installation.run(hold);
        } catch (WrongContents wrong) {
            InstallPlan.Provider other = provider.avoiding(wrong.expected()).orElseThrow(() -> wrong);
            context.progress().log("Passing over " + wrong.expected().name() + ", which is not as its index says");
            try {
                return installAnew(source, other, hold);
            } catch (Unavailable nothingElse) {
                throw new GpuCiException(wrong.getMessage()
                        + " If the copy is true, it is the index that is wrong: ask for another release.");
            }
        }
        if (installed.isEmpty()) {
            return toolchain(installation);
        }
        if (!installation.plan().components().containsAll(request.components()) && !serves(installed.get())) {
            // One archive holds all that there is, so only its files could tell.
            throw new Unavailable("its " + request.kind().displayName() + " "
                    + installation.plan().version() + " has no component '"
                    + String.join("' or no '", request.components()) + "'");
        }
        remember(installed.get(), LOOK_UP_EVERY);
        return toolchain(installed.get());
    }

    /** Falls back on what the source gave earlier, and spares the next builds the wait for it. */
    private StoreEntry offline(Source source, Hold hold, Unavailable failure) throws IOException, InterruptedException {
        StoreEntry best = bestInstalled(source).orElseThrow(() -> failure);
        StoreEntry held = store.use(best.home(), hold).orElseThrow(() -> failure);
        context.progress()
                .log("Using the installed " + request.kind().displayName() + " "
                        + best.receipt().version() + ", because " + failure.getMessage());
        remember(held, WHILE_OFFLINE);
        if (!isCurrent(held)) {
            store.rememberFailure(held.home().toString(), failure.getMessage(), WHILE_OFFLINE);
        }
        return held;
    }

    private void remember(StoreEntry answer, Duration ifFloating) throws IOException, InterruptedException {
        store.remember(question(), answer.home(), family.isSettled(request) ? FOR_GOOD : ifFloating);
    }

    private InstallPlan.Provider provider(Source source) throws Unavailable {
        return Optional.ofNullable(family.providers().get(source))
                .orElseThrow(() -> new Unavailable("it has no " + request.kind().displayName() + " toolchains"));
    }

    private InstallRunner planned(Source source, InstallPlan.Provider provider)
            throws IOException, InterruptedException {
        logPassedOver();
        askedASource = true;
        return new InstallRunner(request.kind(), source, provider.plan(request, context), context);
    }

    /** Put off until there is news, so that a toolchain that is there already keeps the log quiet. */
    private void logPassedOver() {
        while (logged < passedOver.size()) {
            context.progress().log("Passing over " + passedOver.get(logged++));
        }
    }

    /** The newest, and of those the smallest. */
    private Optional<StoreEntry> bestInstalled(Source source) throws IOException {
        return store.installed().stream()
                .filter(installed -> installed.receipt().source() == source && serves(installed))
                .filter(installed ->
                        family.isRelease(request.wanted(), installed.receipt().release(), context.platform()))
                .max(Comparator.comparing(
                                (StoreEntry installed) -> installed.receipt().release())
                        .thenComparing(this::isCurrent)
                        .thenComparingLong(installed -> -installed.receipt().bytes()));
    }

    private boolean serves(StoreEntry installed) {
        Receipt receipt = installed.receipt();
        Map<String, String> pinned = context.settings().checksums();
        return receipt.kind() == request.kind()
                && receipt.platform() == context.platform()
                && family.supports(receipt.release(), request.architectures())
                && family.serves(installed, request)
                && receipt.archives().stream()
                        .allMatch(archive -> !pinned.containsKey(archive.name())
                                || pinned.get(archive.name()).equals(archive.sha256()));
    }

    /** All that the answer depends on. */
    private String question() {
        return String.join(
                "\n",
                request.toString(),
                request.architectures().toString(),
                context.platform().id(),
                context.settings().sources().toString(),
                Stream.<MirrorKind>concat(Stream.of(request.kind()), request.libraries().keySet().stream())
                        .map(kind -> context.mirror(kind).orElse(""))
                        .collect(Collectors.joining(" ")));
    }

    private Toolchain toolchain(StoreEntry installed) {
        Receipt receipt = installed.receipt();
        return toolchain(
                receipt.release(), receipt.source(), installed.home(), receipt.archives(), receipt.components());
    }

    private Toolchain toolchain(InstallRunner installation) {
        InstallPlan plan = installation.plan();
        return toolchain(
                plan.version(), installation.source(), installation.home(), installation.archives(), plan.components());
    }

    private Toolchain toolchain(
            Version release, Source source, Path home, List<Archive> archives, List<String> components) {
        Environment environment = Families.environment(
                request.kind(), home, release, context.platform().os());
        Toolchain toolchain =
                new Toolchain(request.kind(), release.toString(), source, home.toString(), archives, environment);
        return family.withLibraries(toolchain, request, components, context.host());
    }
}
