package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.CudaLibrary;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.fixtures.mirror.KhronosLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.RocmLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An empty machine whose every vendor is a loopback mirror, and whose store has spaces in its path. */
public final class Agent implements BeforeEachCallback, AfterEachCallback {
    private static final String STALL_SECONDS = "gpuci.stallSeconds";

    public final List<String> log = new CopyOnWriteArrayList<>();
    public final Map<String, String> variables = new HashMap<>(Map.of("PATH", System.getenv("PATH")));
    public Os os = Os.LINUX;

    public Path root;
    public Path store;
    public LoopbackMirror mirror;
    public NvidiaLayout nvidia;
    public RocmLayout amd;
    public KhronosLayout khronos;
    public ToolchainSettings settings;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        root = Files.createTempDirectory("gpu-ci-agent").toRealPath();
        store = root.resolve("the agent's store");
        mirror = new LoopbackMirror();
        nvidia = new NvidiaLayout(mirror);
        amd = new RocmLayout(mirror);
        khronos = new KhronosLayout(mirror);
        settings = ToolchainSettings.defaults()
                .withMirror(Kind.CUDA, Mirror.of(nvidia.url()))
                .withMirror(Kind.ROCM, Mirror.of(amd.url()))
                .withMirror(Kind.OPENCL, Mirror.of(khronos.url()));
        for (CudaLibrary library : CudaLibrary.values()) {
            settings = settings.withMirror(library, Mirror.of(nvidia.url(library.id())));
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        System.clearProperty(STALL_SECONDS);
        mirror.close();
        Folders.delete(root);
    }

    public void stallAfterSeconds(int seconds) {
        System.setProperty(STALL_SECONDS, "" + seconds);
    }

    public Host host() {
        return new Host(os, root, variables);
    }

    public Toolchains toolchains() {
        return new Toolchains(host(), store, settings, log::add);
    }

    public static ToolchainRequest request(String wanted, String... components) throws GpuCiException {
        return ToolchainRequest.parse(wanted, List.of(components), List.of());
    }

    public static ToolchainRequest forCards(String wanted, String... architectures) throws GpuCiException {
        return ToolchainRequest.parse(wanted, List.of(), List.of(architectures));
    }

    public Toolchain install(String wanted, String... components) throws IOException, InterruptedException {
        return install(request(wanted, components));
    }

    public Toolchain install(ToolchainRequest request) throws IOException, InterruptedException {
        return toolchains().install(request, Hold.NONE);
    }

    public Path home(String wanted, String... components) throws IOException, InterruptedException {
        return Path.of(install(wanted, components).home());
    }

    public Toolchain plan(ToolchainRequest request) throws IOException, InterruptedException {
        return toolchains().plan(request, Platform.of(host()));
    }

    public void assertRefused(String wanted, String... messageParts) throws IOException {
        assertRefused(request(wanted), messageParts);
    }

    /** The install fails with a one-line message, and leaves nothing installed or half done. */
    public void assertRefused(ToolchainRequest request, String... messageParts) {
        List<Path> before = Folders.list(store.resolve("toolchains"));
        assertThatThrownBy(() -> install(request))
                .isInstanceOf(GpuCiException.class)
                .hasMessageContainingAll(messageParts)
                .hasMessageNotContaining("\n");
        assertThat(Folders.list(store.resolve("toolchains"))).isEqualTo(before);
        assertThat(Folders.list(store.resolve("work"))).isEmpty();
    }

    /** The paths asked of the mirror since this was last called. */
    public List<String> drainRequests() {
        List<String> paths =
                mirror.requests().stream().map(LoopbackMirror.Request::path).toList();
        mirror.requests().clear();
        return paths;
    }

    public Path write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        return Files.writeString(root.resolve(path), text);
    }

    /** Puts a script on PATH, ahead of any real program of that name. */
    public void program(String name, String body) throws IOException {
        Path script = write("bin/" + name, "#!/bin/sh\n" + body + "\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        variables.put("PATH", script.getParent() + ":" + System.getenv("PATH"));
    }

    /** Runs a script that must succeed, with these toolchains, the first outermost. */
    public String sh(String script, Toolchain... toolchains) throws IOException, InterruptedException {
        Map<String, String> environment = variables;
        for (Toolchain toolchain : toolchains) {
            environment = toolchain.environment().applyTo(environment);
        }
        Command.Completed result = new Command(
                        List.of("sh", "-ec", "cd \"$0\"; " + script, root.toString()),
                        environment,
                        Duration.ofMinutes(2))
                .run();
        assertThat(result.status()).as(result.output()).isZero();
        return result.output().strip();
    }

    /** Bytes that do not compress. */
    public static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }
}
