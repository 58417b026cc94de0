package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plans NVIDIA's separate libraries from their real manifests, served on loopback. */
class LibraryCorpusTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void serveTheManifests() throws IOException {
        assumeTrue(Files.isDirectory(Checkout.corpus()), "no corpus");
        serve("cuda", Checkout.corpus().resolve("cuda-redist"));
        for (Path product : Folders.list(Checkout.corpus().resolve("nvidia-libraries"))) {
            serve(Folders.name(product), product);
        }
    }

    private void serve(String product, Path folder) throws IOException {
        for (Path manifest : Folders.list(folder)) {
            agent.mirror.put(product + "/" + Folders.name(manifest), Files.readAllBytes(manifest));
        }
    }

    private Toolchain plan(String cuda, String components, String card, String platform) throws Exception {
        return agent.toolchains()
                .plan(
                        ToolchainRequest.parse("cuda@" + cuda, List.of(components), List.of(card)),
                        Platform.parse(platform));
    }

    @ParameterizedTest
    @CsvSource({
        "11.8, cudnn, '', 11.8.0, cudnn-linux-x86_64-9.1.0.70_cuda11-archive.tar.xz",
        "12.1, cudnn, '', 12.1.1, cudnn-linux-x86_64-9.13.1.26_cuda12-archive.tar.xz",
        "13, cudnn, 90, 13.0.2, cudnn-linux-x86_64-9.13.1.26_cuda13-archive.tar.xz",
        "12.4, cudnn@8, '', 12.4.1, cudnn-linux-x86_64-8.9.7.29_cuda12-archive.tar.xz",
        "latest, cudnn@9.1, '', 12.9.1, cudnn-linux-x86_64-9.1.0.70_cuda12-archive.tar.xz",
        "12.8, cudnn, 70 120, 12.8.1, cudnn-linux-x86_64-9.1.0.70_cuda12-archive.tar.xz",
        "12, cudnn, '', 12.9.1, cudnn-linux-aarch64-9.13.1.26_cuda12-archive.tar.xz",
        "13, cudnn, '', 13.0.2, cudnn-windows-x86_64-9.13.1.26_cuda13-archive.zip",
        "11.8, cutensor, '', 11.8.0, libcutensor-linux-x86_64-2.0.2.4-archive.tar.xz",
        "12.4, cutensor, '', 12.4.1, libcutensor-linux-x86_64-2.3.1.0_cuda12-archive.tar.xz",
        "12.4, cutensor, 70, 12.4.1, libcutensor-linux-x86_64-2.0.2.4-archive.tar.xz",
        "13, cutensor, '', 13.0.2, libcutensor-linux-sbsa-2.3.1.0_cuda13-archive.tar.xz",
        "12.4, cudss, '', 12.4.1, libcudss-linux-x86_64-0.7.1.4_cuda12-archive.tar.xz",
        "13, cudss@0.7.1, '', 13.0.2, libcudss-linux-x86_64-0.7.1.4_cuda13-archive.tar.xz",
    })
    void takesTheNewestThatSuitsTheReleaseAndTheCards(
            String cuda, String library, String cards, String release, String archive) throws Exception {
        Toolchain planned = plan(cuda, library, cards, archive.replaceFirst("^\\w+-(\\w+-\\w+)-.*", "$1"));
        assertThat(planned.version()).isEqualTo(release);
        assertThat(planned.archives())
                .map(Archive::name)
                .endsWith(archive)
                .anyMatch(name -> name.startsWith("libcublas-"));
        assertThat(planned.archives()).map(Archive::name).noneMatch(name -> name.matches(".*(samples|_jit).*"));
        assertThat(planned.libraries().values()).singleElement().satisfies(version -> assertThat(archive)
                .contains("-" + version + "."));
    }

    @ParameterizedTest
    @CsvSource({"12.4, linux-x86_64, 32f933a2", "13, linux-x86_64, a46fcfbc", "13, linux-sbsa, bf95e12c"})
    void ncclHasTheChecksumOfTheManifestForItsCuda(String cuda, String platform, String sha256) throws Exception {
        assertThat(plan(cuda, "nccl", "", platform).archives()).last().satisfies(archive -> {
            assertThat(archive.url()).endsWith("/nccl-" + platform + "-2.32.6-archive.tar.xz");
            assertThat(archive.sha256()).startsWith(sha256);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "13, cudnn@8, '', 'no cuDNN 8 for CUDA 13 on linux-x86_64, among its releases from 8.9.7 to 9.13.1'",
        "13, cutensor@2.0.2, '', no cuTENSOR 2.0.2 for CUDA 13",
        "11.8, cudss, '', no cuDSS for CUDA 11",
        "12.4, cudnn@9.13, 70, 'cuDNN 9.13 (before 9.11, for cards older than sm_75)'",
    })
    void saysWhatIsNotBuilt(String cuda, String library, String cards, String message) {
        assertThatThrownBy(() -> plan(cuda, library, cards, "linux-x86_64")).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "compute-sanitizer, cuda_sanitizer_api",
        "cuda-sanitizer-12-1, cuda_sanitizer_api",
        "sanitizer_12.1, cuda_sanitizer_api",
        "libcublas-dev-12-1, libcublas",
        "cublas_dev_12.1, libcublas",
        "cu++filt, cuda_cuxxfilt",
        "cuda-gdb, cuda_gdb",
        "nvml_dev, cuda_nvml_dev",
        "thrust, cuda_cccl",
        "cuda-compiler, cuda_nvprune",
        "cuda-libraries-dev, libnvjpeg",
    })
    void knowsTheNamesOfInstallersAndPrograms(String typed, String component) throws Exception {
        assertThat(plan("12.1", typed, "", "linux-x86_64").archives())
                .anyMatch(archive -> archive.name().startsWith(component + "-"));
    }
}
