package io.jenkins.plugins.gpuci.cli.support;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.card.vendors.Probe;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.ExecLine;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.MirrorKind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ProxyServer;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that installs toolchains. */
public final class SourceOptions {
    private static final String STORE_LIMIT = "GPU_CI_STORE_LIMIT";

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description =
                    "system, vendor, conda-forge or distro. Repeat it to give an order (default: system, vendor).")
    private List<String> sources = new ArrayList<>();

    @Option(
            names = "--mirror",
            paramLabel = "[KIND=]URL",
            description = "Replaces the vendor's address, for one kind of toolchain or library, or for all.")
    private List<String> mirrors = new ArrayList<>();

    @Option(
            names = "--checksum",
            paramLabel = "ARCHIVE=SHA256",
            description = "Pins an archive whose vendor publishes no checksum.")
    private Map<String, String> checksums = new TreeMap<>();

    @Option(
            names = "--allow-hip-installer",
            description = "On Windows, lets AMD's HIP SDK installer run. It needs Administrator.")
    private boolean hipInstallerAllowed;

    /** The store that the host's variables name, reporting on standard error. */
    public Toolchains toolchains(Host host) throws GpuCiException {
        return toolchains(host, this::report);
    }

    public void report(String line) {
        command.commandLine().getErr().println(line);
        command.commandLine().getErr().flush();
    }

    private Toolchains toolchains(Host host, Progress progress) throws GpuCiException {
        // Java would otherwise withhold the proxy's password from every https download, where curl sends it.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
        ToolchainSettings settings = fromOptions()
                .withProxy(ProxyServer.fromVariables(host).orElse(null))
                .withStoreLimit(storeLimit(host));
        return new Toolchains(host, Toolchains.defaultStore(host), settings, progress);
    }

    /** Installs a toolchain for a command to use, holds it until this process ends, and warns of mismatches. */
    public Toolchain use(ToolchainRequest request, Host host) throws IOException, InterruptedException {
        return use(request, host, this::report);
    }

    public Toolchain use(ToolchainRequest request, Host host, Progress progress)
            throws IOException, InterruptedException {
        Toolchains toolchains = toolchains(host, progress);
        Toolchain toolchain = toolchains.install(request, Hold.UNTIL_EXIT);
        explain(toolchain, host, toolchains);
        return toolchain;
    }

    /** The command that gives the same toolchain again. */
    public ExecLine execLine(ToolchainRequest request, Toolchain given) {
        return new ExecLine(request, given, fromOptions());
    }

    public static void explain(Toolchain toolchain, Host host, Toolchains toolchains) throws InterruptedException {
        toolchains.explain(
                toolchain, toolchain.kind() == Kind.CUDA ? Probe.cards(host).cards() : List.of());
    }

    private static long storeLimit(Host host) throws GpuCiException {
        try {
            return Sizes.parse(
                    host.variable(STORE_LIMIT).filter(text -> !text.isBlank()).orElse("0"));
        } catch (GpuCiException e) {
            throw new GpuCiException(STORE_LIMIT + ": " + e.getMessage(), e);
        }
    }

    private ToolchainSettings fromOptions() {
        return Subcommand.checked(command, this::parse);
    }

    private ToolchainSettings parse() throws GpuCiException {
        ToolchainSettings settings = ToolchainSettings.defaults()
                .withSources(Source.parseAll(sources))
                .withChecksums(checksums)
                .withHipInstaller(hipInstallerAllowed);
        for (Map.Entry<String, String> pin : settings.checksums().entrySet()) {
            if (pin.getKey().isBlank() || !Sha256.isWellFormed(pin.getValue())) {
                throw new GpuCiException(
                        "--checksum takes an archive's name and the 64 hexadecimal digits of its SHA-256.");
            }
        }
        for (String mirror : mirrors) {
            boolean forOne = mirror.matches("\\w+=.*");
            String[] parts = mirror.split("=", 2);
            for (MirrorKind kind : forOne ? List.of(MirrorKind.parse(parts[0])) : MirrorKind.all()) {
                settings = settings.withMirror(kind, Mirror.of(forOne ? parts[1] : mirror));
            }
        }
        return settings;
    }
}
