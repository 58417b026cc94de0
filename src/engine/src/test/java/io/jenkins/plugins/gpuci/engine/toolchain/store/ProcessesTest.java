package io.jenkins.plugins.gpuci.engine.toolchain.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.host.Command;
import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.OtherProcess;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
class ProcessesTest {
    private static final String CUDA = "cuda@12.1.1";
    private static final int FILES = 200;

    @RegisterExtension
    final Agent agent = new Agent();

    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void publish() {
        agent.nvidia.standIn("12.1.1").component("12.1.1", "cuda_cccl", NvidiaLayout.LINUX, archive -> IntStream.range(
                        0, FILES)
                .forEach(i -> archive.file("include/many/" + i, "header")));
    }

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    private Process start(String action, String... arguments) throws IOException {
        started.add(OtherProcess.start(action, agent.store, agent.nvidia.url(), arguments));
        return started.get(started.size() - 1);
    }

    private static void assertWhole(Path home) {
        assertThat(Folders.list(home.resolve("include/many"))).hasSize(FILES);
        assertThat(home.resolve("lib64/libcudart.so")).exists();
    }

    @Test
    void sixteenInstallsFromFourProcessesFetchOnceAndSeeNothingPartial() throws Exception {
        for (int i = 0; i < 4; i++) {
            start("race", CUDA, "4");
        }
        for (Process process : started) {
            assertThat(process.inputReader().readLine()).isEqualTo("ready");
        }
        for (Process process : started) {
            process.getOutputStream().close();
        }
        List<String> seen = started.stream()
                .flatMap(process -> process.inputReader().lines())
                .toList();

        assertThat(agent.drainRequests())
                .filteredOn(path -> path.endsWith(".xz"))
                .hasSize(3);
        Path home = agent.home(CUDA);
        assertWhole(home);
        assertThat(seen).hasSize(16).containsOnly(home + " " + Folders.size(home));
    }

    @Test
    void aProcessKilledAtAnyPointOfInstallingOrPruningLeavesNothingPartial() throws Exception {
        Random random = new Random(9);
        for (int round = 0; round < 4; round++) {
            Process process = start("churn", CUDA);
            assertThat(process.inputReader().readLine()).isEqualTo("ready");
            Thread.sleep(random.nextInt(250));
            process.destroyForcibly().waitFor();

            Folders.list(agent.store.resolve("toolchains")).forEach(ProcessesTest::assertWhole);
            assertWhole(agent.home(CUDA));
        }
        agent.toolchains().prune(Duration.ZERO, 0);
        assertThat(agent.store.resolve("work")).isEmptyDirectory();
    }

    @Test
    void theNextInstallSweepsUpAfterOneKilledInMidDownload() throws Exception {
        CountDownLatch downloading = new CountDownLatch(1);
        agent.mirror.fail("cuda_cccl", 1, (exchange, normal) -> {
            normal.send(100);
            downloading.countDown();
            Thread.sleep(Long.MAX_VALUE);
        });
        Process process = start("install", CUDA);
        downloading.await();
        process.destroyForcibly().waitFor();
        assertThat(agent.store.resolve("work")).isNotEmptyDirectory();
        assertThat(agent.toolchains().list()).isEmpty();

        assertWhole(agent.home(CUDA));
        assertThat(agent.store.resolve("work")).isEmptyDirectory();
    }

    @Test
    void aProcesssHoldEndsWithIt() throws Exception {
        Process process = start("hold", CUDA);
        Path home = Path.of(process.inputReader().readLine());
        assertThat(agent.toolchains().prune(Duration.ZERO, 0).removed()).isEmpty();
        process.destroyForcibly().waitFor();
        agent.toolchains().prune(Duration.ZERO, 0);
        assertThat(home).doesNotExist();
    }

    /** On a real 2 MB volume, mounted where only the child process sees it. */
    @Test
    void aDiskThatFillsUpIsNamedAndALaterRetryWorks() throws Exception {
        Files.createDirectory(agent.store);
        assumeTrue(
                agent.sh("unshare -rm mount -t tmpfs none . 2>/dev/null && echo allowed || true")
                        .equals("allowed"),
                "no mount namespaces");
        agent.nvidia.component(
                "12.1.1", "libcublas", NvidiaLayout.LINUX, archive -> archive.file("lib/large", new byte[3_000_000]));
        List<String> command = new ArrayList<>(List.of(
                "unshare",
                "-rm",
                "sh",
                "-c",
                """
                mount -t tmpfs -o size=2m none "$0"
                "$@"
                find "$0/toolchains" "$0/work" -mindepth 1
                mount -t tmpfs -o remount,size=20m none "$0" && "$@"
                """,
                agent.store.toString()));
        command.addAll(OtherProcess.command("install", agent.store, agent.nvidia.url(), CUDA + "+cublas"));
        List<String> lines = new Command(command, agent.variables, Duration.ofMinutes(1))
                .run()
                .output()
                .lines()
                .toList();

        assertThat(lines).hasSize(2);
        assertThat(lines.get(0)).contains("Not enough disk space", "needs more than 2 MB", "2 MB is free");
        assertThat(lines.get(1)).contains("toolchains/cuda-12.1.1-");
    }

    @Test
    void itInstallsInAChrootWhoseRootIsNoMountPoint() throws Exception {
        assumeTrue(
                agent.sh("unshare -rm mount --rbind /proc . 2>/dev/null && echo allowed || true")
                        .equals("allowed"),
                "no mount namespaces");
        List<String> command = new ArrayList<>(List.of(
                "unshare",
                "-rm",
                "sh",
                "-ec",
                """
                for folder in /*/; do
                    mkdir "$0$folder"
                    mount --rbind "$folder" "$0$folder" 2>/dev/null || true
                done
                exec unshare --root="$0" "$@"
                """,
                agent.root.toString()));
        command.addAll(OtherProcess.command("install", Path.of("/gpu-ci-store"), agent.nvidia.url(), CUDA));
        String home = new Command(command, agent.variables, Duration.ofMinutes(1))
                .run()
                .output();

        assertThat(home).startsWith("/gpu-ci-store/toolchains/cuda-12.1.1-");
        assertWhole(agent.host().path(home.strip()));
    }
}
