package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.host.Sizes;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans installs from the vendors' real indexes, served on loopback. */
class CorpusTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void serveTheIndexes() throws IOException {
        assumeTrue(Files.isDirectory(Checkout.corpus()), "no corpus");
        for (Path manifest : Folders.list(Checkout.corpus().resolve("cuda-redist"))) {
            agent.mirror.put("cuda/" + Folders.name(manifest), Files.readAllBytes(manifest));
        }
        for (String release : List.of("6.2.2", "6.3.1")) {
            agent.mirror.put(
                    "rocm/" + release + "/dists/focal/main/binary-amd64/Packages",
                    Files.readAllBytes(Checkout.corpus().resolve("rocm-apt/Packages-" + release + "-focal")));
        }
    }

    private List<Archive> plan(Platform platform, String wanted, String... components) throws Exception {
        return agent.toolchains()
                .plan(Agent.request(wanted, components), platform)
                .archives();
    }

    @ParameterizedTest
    @CsvSource({"11.8.0, 45, 63", "12.1.1, 46, 65", "12.9.1, 84, 134", "13.0.2, 73, 89"})
    void cudaPlansTheCompilerOnly(String release, double linuxMegabytes, double windowsMegabytes) throws Exception {
        assertThat(Archive.totalSize(plan(Platform.LINUX_X86_64, "cuda@" + release)) / 1e6)
                .isBetween(linuxMegabytes - 1, linuxMegabytes + 1);
        assertThat(Archive.totalSize(plan(Platform.WINDOWS_X86_64, "cuda@" + release)) / 1e6)
                .isBetween(windowsMegabytes - 1, windowsMegabytes + 1);
    }

    @Test
    void everyManifestGivesWhatTheFiveProjectsNeedOnEveryPlatform() throws Exception {
        for (Path manifest : Folders.list(Checkout.corpus().resolve("cuda-redist"))) {
            Version release = Version.leading(Folders.name(manifest).substring("redistrib_".length()))
                    .orElseThrow();
            for (Platform platform : Platform.values()) {
                if (!Files.readString(manifest).contains(platform.id()) && platform == Platform.LINUX_AARCH64) {
                    continue;
                }
                Set<String> expected = new HashSet<>(Set.of(
                        "cuda_nvcc",
                        "cuda_cudart",
                        "cuda_cccl",
                        "cuda_nvrtc",
                        "cuda_nvtx",
                        "libcublas",
                        "libcusparse",
                        "libcurand",
                        "libcufft"));
                expected.addAll(release.isAtLeast(12) ? Set.of("libnvjitlink") : Set.of());
                expected.addAll(release.isAtLeast(13) ? Set.of("cuda_crt", "libnvvm") : Set.of());
                expected.addAll(
                        platform.os() == Os.WINDOWS
                                ? Set.of("visual_studio_integration")
                                : release.isAtLeast(13) ? Set.of("cuda_culibos") : Set.of());

                assertThat(plan(platform, "cuda@" + release, "nvrtc nvtx cublas cusparse curand cufft"))
                        .as("%s for %s", release, platform)
                        .extracting(archive -> archive.name().split("-" + platform.id())[0])
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"6.2, 6.2.2, 378 MB", "latest, 6.3.1, 380 MB"})
    void rocmPlansTheVersionedCompilerPackages(String version, String release, String size) throws Exception {
        List<Archive> archives = plan(Platform.LINUX_X86_64, "rocm@" + version);
        assertThat(Sizes.format(Archive.totalSize(archives))).isEqualTo(size);
        assertThat(packages(archives, release))
                .contains("hipcc", "hip-dev", "rocm-llvm", "rocm-device-libs", "hip-runtime-amd", "comgr")
                .noneMatch(name -> name.matches(".*(blas|rpath|asan|dbgsym|nvidia).*"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"6.2.2", "6.3.1"})
    void rocmPlansTheLibrariesOfQudaAndZluda(String release) throws Exception {
        List<Archive> archives =
                plan(Platform.LINUX_X86_64, "rocm@" + release, "hipblas hipcub hipfft hiprand rocprim miopen rocm-smi");
        assertThat(packages(archives, release))
                .contains(
                        "hipblas",
                        "hipblas-dev",
                        "rocblas",
                        "rocsolver",
                        "hipcub-dev",
                        "rocprim-dev",
                        "rocfft",
                        "miopen-hip-dev",
                        "rocm-smi-lib")
                .doesNotContain("rccl", "composablekernel-dev");
    }

    private static List<String> packages(List<Archive> archives, String release) {
        assertThat(archives).allMatch(archive -> archive.name().contains(release + "_"));
        return archives.stream()
                .map(archive -> archive.name().split(release + "_")[0])
                .toList();
    }
}
