package io.jenkins.plugins.gpuci.engine.toolchain.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Progress;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror.Fault;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class NetworkFaultsTest {
    private static final String CUDA = "cuda@12.1.1";
    private static final String NVCC = NvidiaLayout.path("12.1.1", "cuda_nvcc", NvidiaLayout.LINUX);
    private static final byte[] COMPILER = Agent.noise(200_000);

    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void publish() {
        agent.nvidia
                .standIn("12.1.1")
                .component("12.1.1", "cuda_nvcc", NvidiaLayout.LINUX, archive -> archive.file("bin/nvcc", COMPILER));
    }

    private void assertInstalls() throws Exception {
        assertThat(Files.readAllBytes(agent.home(CUDA).resolve("bin/nvcc"))).isEqualTo(COMPILER);
    }

    private List<String> rangeStarts() {
        return agent.mirror.requests().stream()
                .filter(request -> request.path().equals(NVCC))
                .map(request -> request.range().replaceFirst("-.*", ""))
                .toList();
    }

    @Test
    void aWrongChecksumStopsTheInstallWhateverSourcesFollow() throws Exception {
        agent.write("usr/local/cuda-12.1.1/bin/nvcc", "");
        agent.settings = agent.settings.withSources(List.of(Source.VENDOR, Source.SYSTEM));
        byte[] good = agent.mirror.get(NVCC);
        for (int position : List.of(0, good.length / 2, good.length - 1)) {
            byte[] bad = good.clone();
            bad[position] ^= 1;
            agent.mirror.put(NVCC, bad);
            agent.assertRefused(CUDA, "Wrong checksum", Packed.sha256(good), Packed.sha256(bad));
        }
        agent.mirror.put(NVCC, Arrays.copyOf(good, 100));
        agent.assertRefused(CUDA, "has 100 bytes", "checksum");
        agent.mirror.put(NVCC, good);
        assertInstalls();
    }

    @Test
    void aCutConnectionIsResumedForAsLongAsItAdvances() throws Exception {
        agent.mirror.fail(NVCC, 5, Fault.cutAfter(1000));
        assertInstalls();
        assertThat(rangeStarts())
                .containsExactly("bytes=0", "bytes=1000", "bytes=2000", "bytes=3000", "bytes=4000", "bytes=5000");
    }

    @Test
    void aStalledConnectionIsResumed() throws Exception {
        agent.stallAfterSeconds(1);
        agent.mirror.fail(NVCC, 1, Fault.stallAfter(70_000));
        assertInstalls();
        assertThat(rangeStarts()).startsWith("bytes=0").endsWith("bytes=70000");
    }

    @Test
    void aServerWithoutRangesIsReadAgainFromTheStart() throws Exception {
        agent.mirror.ignoreRanges();
        agent.mirror.fail(NVCC, 1, Fault.cutAfter(70_000));
        agent.mirror.fail("redistrib", 1, Fault.cutAfter(50));
        assertInstalls();
    }

    @Test
    void aBodyOfUnstatedLengthIsReadToItsEnd() throws Exception {
        agent.mirror.fail(NVCC, 1, (exchange, normal) -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(agent.mirror.get(NVCC));
        });
        assertInstalls();
    }

    @Test
    void aLargeFileComesInPiecesEachResumedOnItsOwn() throws Exception {
        byte[] content = Agent.noise(13 << 20);
        agent.mirror.put("large", content);
        agent.mirror.fail("large", 3, Fault.cutAfter(100_000));
        Archive archive = Archive.at(agent.mirror.url("large"), null, Packed.sha256(content));
        AtomicLong received = new AtomicLong();
        try (Download download = new Download(
                archive,
                agent.root.resolve("file"),
                new HttpTransport(agent.settings),
                Progress.SILENT,
                received::addAndGet)) {
            assertThat(download.verify().size()).isEqualTo(content.length);
        }
        assertThat(agent.drainRequests()).hasSize(4 + 3);
        assertThat(received.get()).isLessThanOrEqualTo(content.length);
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 500, 503})
    void aBusyServerIsAskedAgain(int status) throws Exception {
        agent.mirror.fail(status == 500 ? "redistrib" : NVCC, 1, Fault.status(status));
        assertInstalls();
        assertThat(agent.log).anyMatch(line -> line.startsWith("Retrying") && line.contains("HTTP " + status));
    }

    @Test
    void aServerThatStaysBrokenIsGivenUpOn() throws Exception {
        agent.mirror.fail(NVCC, 99, Fault.status(502));
        agent.assertRefused(CUDA, NVCC, "HTTP 502");
        assertThat(rangeStarts()).hasSize(4);
    }

    @Test
    void aServerThatAsksForALongPauseIsNotAskedAgain() throws Exception {
        agent.mirror.fail(NVCC, 99, Fault.status(429, "Retry-After", "3600"));
        agent.assertRefused(CUDA, "HTTP 429");
        assertThat(rangeStarts()).hasSize(1);
    }

    @Test
    void aMissingFileIsNotAskedForAgain() throws Exception {
        agent.mirror.fail(NVCC, 99, Fault.status(404));
        agent.assertRefused(CUDA, NVCC, "HTTP 404");
        assertThat(rangeStarts()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "cuda@12.1.1, redistrib, 'HTML page, not an index'",
        "cuda@12, cuda/, lists no releases",
        "cuda@12.1.1, .tar.xz, 'HTML page, not an archive'"
    })
    void aLoginPageIsNamedForWhatItIs(String wanted, String path, String message) throws Exception {
        agent.mirror.fail(path, 99, Fault.loginPage());
        agent.assertRefused(wanted, message);
    }

    @Test
    void anEndlessIndexIsRefused() throws Exception {
        agent.mirror.fail("redistrib", 1, (exchange, normal) -> {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(COMPILER);
            }
        });
        agent.assertRefused(CUDA, "larger than the 32 MB allowed");
    }

    @Test
    void anAbortEndsAStalledInstallAndLeavesNothing() throws Exception {
        CountDownLatch stalled = new CountDownLatch(1);
        agent.mirror.fail(NVCC, 1, (exchange, normal) -> {
            normal.send(1000);
            stalled.countDown();
            Thread.sleep(Long.MAX_VALUE);
        });
        AtomicReference<Throwable> outcome = new AtomicReference<>();
        Thread build = new Thread(() -> outcome.set(catchThrowable(() -> agent.install(CUDA))));
        build.start();
        stalled.await();
        build.interrupt();
        build.join(10_000);

        assertThat(outcome.get()).isInstanceOf(InterruptedException.class);
        assertThat(agent.store.resolve("work")).isEmptyDirectory();
        assertInstalls();
    }
}
