package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Host;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Pairs cold installs of a real compiler with curl, sha256sum and tar over the same archives, and prints the ratios.
 * The compiler is conda-forge's CUDA 12.1, packed as {@code tar} with plain {@code xz} would: one block, level 6.
 */
@Tag("benchmark")
class InstallBenchmarkTest {
    private static final String CUDA = "cuda@12.1.1";
    private static final int PAIRS = 5;

    @RegisterExtension
    final Agent agent = new Agent();

    private interface Run {
        void once() throws Exception;
    }

    @Test
    void againstAShellScript() throws Exception {
        ToolchainSettings conda = agent.settings.withSources(List.of(Source.CONDA_FORGE));
        Toolchain real = new Toolchains(Host.current(), agent.root.resolve("conda"), conda, Progress.SILENT)
                .install(Agent.request(CUDA), Hold.NONE);
        agent.nvidia.standIn("12.1.1").realCompiler("12.1.1", Path.of(real.home()), "-6 -T1");
        List<Archive> archives = agent.plan(Agent.request(CUDA)).archives();
        archives.forEach(archive -> System.out.println(archive.name() + ": " + Sizes.format(archive.knownSize())));
        String script = archives.stream()
                .map(archive ->
                        "curl -fsS --noproxy '*' -o archive %s; echo '%s  archive' | sha256sum -c --quiet; tar -xf archive --strip-components 1; rm archive\n"
                                .formatted(archive.url(), archive.sha256()))
                .collect(Collectors.joining("", "mkdir script; cd script\n", ""));

        Run inAgent = () -> agent.install(CUDA);
        Run inNewJvm = () -> installInNewJvm(System.getenv("PATH"));
        agent.mirror.limit(10_000_000, Duration.ofMillis(30));
        pair("10 MB/s, running JVM", script, inAgent);
        pair("10 MB/s, new JVM", script, inNewJvm);
        agent.mirror.limit(0, Duration.ZERO);
        pair("no limit, running JVM", script, inAgent);
        pair("no limit, new JVM", script, inNewJvm);
        pair("no limit, new JVM, no xz program", script, () -> installInNewJvm(""));

        alreadyInstalled();
        double adding = seconds(() -> agent.install(CUDA, "cublas"));
        System.out.printf("adding a component: %.0f ms, requests %s%n", adding * 1000, agent.drainRequests());
    }

    /** The child's heap is 256 MB. */
    @Test
    void memory() throws Exception {
        agent.sh(
                "mkdir -p top/bin; head -c 300M /dev/urandom > top/bin/nvcc; truncate -s 1G top/bin/nvcc; tar -c top | xz -0 -T0 > large; rm -r top");
        agent.nvidia
                .standIn("12.1.1")
                .publish("12.1.1", "cuda_nvcc", NvidiaLayout.LINUX, Files.readAllBytes(agent.root.resolve("large")));
        installInNewJvm(System.getenv("PATH"));
        System.out.println("a 256 MB heap installed "
                + Sizes.format(Files.size(agent.home(CUDA).resolve("bin/nvcc"))) + " from an archive of "
                + Sizes.format(Files.size(agent.root.resolve("large"))));
    }

    private void installInNewJvm(String path) throws Exception {
        List<String> command = OtherProcess.command("install", agent.store, agent.nvidia.url(), CUDA);
        // As users run it, with the optimising compiler.
        command.remove("-XX:TieredStopAtLevel=1");
        Command.Completed result = new Command(command, Map.of("PATH", path), Duration.ofMinutes(10)).run();
        assertThat(result.status()).as(result.output()).isZero();
    }

    private void alreadyInstalled() throws Exception {
        agent.drainRequests();
        double[] times = new double[101];
        for (int i = 0; i < times.length; i++) {
            Hold hold = Hold.named("build " + i);
            times[i] = seconds(() -> {
                Toolchains toolchains = agent.toolchains();
                toolchains.explain(toolchains.install(Agent.request(CUDA), hold), List.of());
                toolchains.release(hold);
            });
        }
        assertThat(agent.drainRequests()).isEmpty();
        System.out.printf(
                "already installed: median %.1f ms, slowest %.1f ms, no request%n",
                median(times) * 1000, times[times.length - 1] * 1000);
    }

    private void pair(String title, String script, Run install) throws Exception {
        double[] theirs = new double[PAIRS];
        double[] ours = new double[PAIRS];
        double[] ratios = new double[PAIRS];
        for (int i = 0; i < PAIRS; i++) {
            Folders.delete(agent.root.resolve("script"));
            theirs[i] = seconds(() -> agent.sh(script));
            Folders.delete(agent.store);
            ours[i] = seconds(install);
            ratios[i] = ours[i] / theirs[i];
        }
        System.out.printf(
                "%s: script %.2f s, gpu-ci %.2f s, ratio %.2f (%.2f to %.2f), load %.1f%n",
                title,
                median(theirs),
                median(ours),
                median(ratios),
                ratios[0],
                ratios[PAIRS - 1],
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    }

    private static double seconds(Run run) throws Exception {
        long start = System.nanoTime();
        run.once();
        return (System.nanoTime() - start) / 1e9;
    }

    /** Sorts its argument. */
    private static double median(double[] values) {
        Arrays.sort(values);
        return values[values.length / 2];
    }
}
