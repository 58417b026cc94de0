package io.jenkins.plugins.gpuci.engine.toolchain;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.compiler.CompilerFamily;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Environment;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.StoredToolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.engine.toolchain.net.HttpTransport;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import io.jenkins.plugins.gpuci.engine.toolchain.source.SourceContext;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Pruner;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Receipt;
import io.jenkins.plugins.gpuci.engine.toolchain.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives builds the toolchains that they ask for. It is cheap to make, and any number of threads and processes may use
 * one store at once.
 */
public final class Toolchains {
    private final Host host;
    private final Store store;
    private final ToolchainSettings settings;
    private final Progress progress;
    private final Transport transport;

    /** @param host this machine, with the variables of the build if there is one */
    public Toolchains(Host host, Path storeFolder, ToolchainSettings settings, Progress progress) {
        this(host, storeFolder, settings, progress, new HttpTransport(settings));
    }

    public Toolchains(Host host, Path storeFolder, ToolchainSettings settings, Progress progress, Transport transport) {
        this.host = host;
        this.store = new Store(storeFolder);
        this.settings = settings;
        this.progress = progress;
        this.transport = transport;
    }

    /** {@code GPU_CI_HOME}, or else {@code gpu-ci} in the user's cache folder. */
    public static Path defaultStore(Host host) {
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

    /** The toolchains that the machine's administrator installed. It reads a few small files and runs nothing. */
    public static List<Preinstalled> preinstalled(Host host) {
        return Kind.SDKS.stream()
                .flatMap(kind -> Families.of(kind).preinstalled(host).stream())
                .toList();
    }

    /** The folders below which every address given to a {@link Transport} lies. */
    public static List<String> downloadBases(ToolchainSettings settings) {
        List<String> bases = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            if (!settings.mirrors().containsKey(kind)) {
                bases.addAll(Families.of(kind).vendorAddresses());
            }
        }
        settings.mirrors().values().forEach(mirror -> bases.add(mirror.url()));
        return bases;
    }

    /** The variables of the toolchain in a folder, whoever installed it. It reads a few small files. */
    public static Environment environment(Kind kind, Path home, Os os) throws IOException {
        Version release = Receipt.in(home)
                .filter(receipt -> receipt.kind() == kind)
                .map(Receipt::release)
                .or(() -> Families.of(kind).versionAt(home))
                .orElseThrow(() -> new GpuCiException(home + " holds no " + kind.displayName()
                        + " toolchain. Name the folder that has its bin and include folders."));
        return Families.environment(kind, home, release, os);
    }

    /**
     * Finds or installs a toolchain, from the first source that has it. For one that is there already, this logs
     * nothing and makes no request.
     */
    public Toolchain install(ToolchainRequest request, Hold hold) throws IOException, InterruptedException {
        return install(request, hold, Platform.of(host));
    }

    public Toolchain install(ToolchainRequest request, Hold hold, Platform platform)
            throws IOException, InterruptedException {
        return request.kind() == Kind.CCACHE
                ? new OptionalInstall(request, context(platform)).attempt(hold)
                : new HostCompilers(context(platform), resolution -> resolution.install(hold))
                        .provide(checked(request));
    }

    /** What {@link #install} would give, found from indexes alone. */
    public Toolchain plan(ToolchainRequest request, Platform platform) throws IOException, InterruptedException {
        return new HostCompilers(context(platform), Resolution::plan).provide(checked(request));
    }

    /**
     * Warns in the log of what would make a build fail obscurely: a host compiler that is too new for the toolchain, a
     * driver that is too old for it, or libraries that it needs from the machine. Call it after {@link #install}.
     */
    public void explain(Toolchain toolchain, List<Card> cards) throws InterruptedException {
        Stream.concat(
                        Families.of(toolchain.kind()).warnings(toolchain, host, cards).stream(),
                        CompilerFamily.warning(toolchain).stream())
                .forEach(warning -> progress.log("WARNING: " + warning));
    }

    /** Ends a {@linkplain Hold#named named hold} on all that it holds. False if this store has no such hold. */
    public boolean release(Hold hold) throws IOException, InterruptedException {
        return store.release(hold.name());
    }

    /** The toolchains in the store, the one used longest ago first. */
    public List<StoredToolchain> list() throws IOException, InterruptedException {
        return new Pruner(store).list();
    }

    /** Removes what was not used for a time, then what was used longest ago until the store fits a size. */
    public Pruner.Pruned prune(Duration unusedFor, long limitBytes) throws IOException, InterruptedException {
        return new Pruner(store).prune(limitBytes, unusedFor);
    }

    /** Checked again, because a record's constructor cannot refuse with a message for users. */
    private static ToolchainRequest checked(ToolchainRequest request) throws GpuCiException {
        return ToolchainRequest.of(request.kind(), request.version(), request.components(), request.architectures())
                .withHostCompiler(Objects.toString(request.hostCompiler(), null));
    }

    private SourceContext context(Platform platform) {
        return new SourceContext(host, platform, settings, store, transport, progress);
    }
}
