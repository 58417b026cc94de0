package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.host.Sha256;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Hold;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Mirror;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Platform;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainSettings;
import io.jenkins.plugins.gpuci.engine.toolchain.net.HttpTransport;
import io.jenkins.plugins.gpuci.engine.toolchain.net.Transport;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibrariesTest {
    private static final String NCCL = "nccl_2.21.5-1+cuda12.4_x86_64";

    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void publish() {
        agent.nvidia.standIn("12.1.1").cudnn("9.1.0", "cuda11", "cuda12").cudnn("9.13.1", "cuda12");
    }

    @Test
    void aLibraryJoinsTheToolkitWithWhatItNeedsAndAPlainCompilerFindsIt() throws Exception {
        Toolchain cuda = agent.install("cuda@12.1", "cudnn@9.1");
        assertThat(cuda).hasToString("CUDA 12.1.1 with cuDNN 9.1.0 from vendor");
        assertThat(agent.sh("cd \"$CUDA_HOME\"; cat lib64/libcudnn.so include/cublas.h include/nvrtc.h LICENSE", cuda))
                .isEqualTo("9.1.0// CUDA 12.1.1// CUDA 12.1.1nvcc");
        assertThat(agent.sh("echo RELEASE | cc -include cudnn.h -E -P -", cuda)).isEqualTo("\"9.1.0\"");
    }

    @Test
    void onceInstalledItCostsNoRequestAndItsPinnedRequestNeedsNoServer() throws Exception {
        Toolchain first = agent.install("cuda@12.1", "cudnn");
        agent.drainRequests();
        agent.log.clear();
        ToolchainRequest pinned = Agent.request("cuda@12.1", "cudnn").pinnedTo(first);
        assertThat(pinned).hasToString("CUDA 12.1.1 with cudnn@9.13.1");
        assertThat(List.of(agent.install("cuda@12.1", "cudnn"), agent.install(pinned)))
                .containsOnly(first);
        assertThat(agent.drainRequests()).isEmpty();
        assertThat(agent.log).isEmpty();
    }

    @Test
    void aToolkitAndAnAnswerThatTheFirstReleaseStoredAreUsedWithNoRequest() throws Exception {
        agent.store = agent.root.resolve("store");
        agent.write("store/toolchains/cuda-12.1.1-0123456789/bin/nvcc", "");
        Path receipt = agent.write(
                "store/toolchains/cuda-12.1.1-0123456789/.gpu-ci.json",
                """
                {"format":1,"kind":"CUDA","version":"12.1.1","source":"VENDOR","platform":"LINUX_X86_64",
                 "components":["nvcc","cudart","cccl","cublas"],"archives":[],"uses":[],"bytes":0,"ownBytes":0}""");
        String question = "CUDA 12.1 with libcublas\n[]\nlinux-x86_64\n[SYSTEM, VENDOR]\n" + agent.nvidia.url();
        agent.write(
                "store/lookups/" + Sha256.of(question) + ".json",
                "{\"format\":1,\"toolchain\":\"cuda-12.1.1-0123456789\",\"expiresEpochMillis\":" + Long.MAX_VALUE
                        + "}");
        assertThat(List.of(agent.home("cuda@12.1", "libcublas"), agent.home("cuda@12.1.1")))
                .containsOnly(receipt.getParent());
        assertThat(agent.drainRequests()).isEmpty();
    }

    @Test
    void anInstalledVersionDoesNotAnswerForAnotherNorForTheNewest() throws Exception {
        agent.install("cuda@12.1.1", "cudnn@9.1.0");
        assertThat(agent.install("cuda@12.1.1", "cudnn")).asString().contains(" with cuDNN 9.13.1 from ");
        assertThat(agent.install("cuda@12.1.1", "cudnn@9.1.0")).asString().contains(" with cuDNN 9.1.0 from ");
        assertThat(agent.install("cuda@12.1.1").libraries()).isEmpty();
    }

    @Test
    void anInnerToolkitDoesNotSeeTheOuterOnesHeaders() throws Exception {
        agent.nvidia.standIn("13.0.2");
        assertThat(agent.sh(
                        "echo ${CPLUS_INCLUDE_PATH-unset}",
                        agent.install("cuda@12.1", "cudnn"),
                        agent.install("cuda@13")))
                .isEqualTo("unset");
    }

    @Test
    void ofAnArchiveForSeveralReleasesOfCudaOnlyThisOnesLibraryIsKept() throws Exception {
        agent.nvidia.library(
                "cutensor",
                "2.0.2",
                NvidiaLayout.LINUX,
                archive -> {
                    archive.file("include/cutensor.h", "");
                    List.of("11", "11.0", "12")
                            .forEach(cuda -> archive.file("lib/" + cuda + "/libcutensor.so.2", "for " + cuda)
                                    .symbolicLink("lib/" + cuda + "/libcutensor.so", "libcutensor.so.2"));
                },
                "");
        Path home = agent.home("cuda@12.1", "cutensor");
        assertThat(home.resolve("lib64/libcutensor.so")).hasContent("for 12");
        assertThat(home.resolve("lib64/11")).doesNotExist();
    }

    @Test
    void onWindowsItsFilesGoWhereTheToolkitsAre() throws Exception {
        agent.nvidia.library(
                "cutensor",
                "2.0.2",
                NvidiaLayout.WINDOWS,
                archive -> archive.file("include/cutensor.h", "")
                        .file("lib/12/cutensor.dll", "dll")
                        .file("lib/12/cutensor.lib", "lib"),
                "");
        Toolchain cuda =
                agent.toolchains().install(Agent.request("cuda@12.1", "cutensor"), Hold.NONE, Platform.WINDOWS_X86_64);
        assertThat(Path.of(cuda.home(), "bin/cutensor.dll")).hasContent("dll");
        assertThat(Path.of(cuda.home(), "lib/x64/cutensor.lib")).hasContent("lib");
        assertThat(cuda.environment().paths().get("CMAKE_LIBRARY_PATH"))
                .singleElement()
                .asString()
                .endsWith("\\lib\\x64");
    }

    @Test
    void anArchiveWithNothingToCompileAgainstIsNotInstalled() throws Exception {
        agent.nvidia.library(
                "cudss", "0.7.1", NvidiaLayout.LINUX, archive -> archive.file("lib/libcudss.so.0", ""), "cuda12");
        agent.assertRefused(Agent.request("cuda@12.1", "cudss"), "cuDSS has no include/cudss.h");
    }

    @Test
    void onceCudaHasAMirrorNoLibraryGoesToNvidia() throws Exception {
        var settings = ToolchainSettings.defaults().withMirror(Kind.CUDA, Mirror.of(agent.nvidia.url()));
        Transport none = (url, range) -> {
            assertThat(url).startsWith(agent.nvidia.url());
            return new HttpTransport(settings).get(url, range);
        };
        assertThatThrownBy(() -> new Toolchains(agent.host(), agent.store, settings, agent.log::add, none)
                        .install(Agent.request("cuda@12.1", "cudnn"), Hold.NONE))
                .hasMessageContaining("cuDNN has none: add one of the kind cudnn");
        assertThat(Toolchains.downloadBases(settings)).noneMatch(base -> base.contains("nvidia.com"));
    }

    @Test
    void ncclComesFromTheNewestManifestForThisCuda() throws Exception {
        agent.nvidia.nccl("2.29.2", "12.9").nccl("2.30.4", "12.9").nccl("2.31.1", "13.1");
        assertThat(agent.home("cuda@12.1", "nccl").resolve("include/nccl.h")).hasContent("2.30.4 for 12.9");
        assertThat(agent.home("cuda@12.1", "nccl@2.29.2").resolve("include/nccl.h"))
                .hasContent("2.29.2 for 12.9");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anNcclThatIsNotAsItsManifestSaysGivesWayToAnOlderOne(boolean sameSize) throws Exception {
        agent.nvidia.nccl("2.29.2", "12.9").nccl("2.32.6", "12.9");
        String path = "nccl/nccl/linux-x86_64/nccl-linux-x86_64-2.32.6-archive.tar.xz";
        int size = agent.mirror.get(path).length;
        agent.nvidia.nccl("2.32.6", "13.5");
        agent.mirror.put(path, Arrays.copyOf(agent.mirror.get(path), sameSize ? size : size + 100));

        agent.assertRefused(Agent.request("cuda@12.1", "nccl@2.32"), "2.32.6", "checksum");
        agent.log.clear();
        assertThat(agent.home("cuda@12.1", "nccl").resolve("include/nccl.h")).hasContent("2.29.2 for 12.9");
        assertThat(agent.log).anyMatch(line -> line.startsWith("Passing over nccl-linux-x86_64-2.32.6"));
    }

    @Test
    void anNcclWithNoManifestNeedsAPinnedChecksumWhichOutranksNewerOnes() throws Exception {
        byte[] archive = new Packed(NCCL + "/").file("include/nccl.h", "real").as("nccl.tar.xz");
        agent.mirror.put("nccl/v2.21.5/" + NCCL + ".txz", archive);
        agent.assertRefused(Agent.request("cuda@12.1", "nccl"), "no manifest of NCCL", "add conda-forge");
        agent.nvidia.nccl("2.29.2", "12.9");

        agent.settings = agent.settings.withChecksums(Map.of(NCCL + ".txz", "0".repeat(64)));
        agent.assertRefused(Agent.request("cuda@12.1", "nccl"), "Wrong checksum");

        agent.settings = agent.settings.withChecksums(
                Map.of(NCCL + ".txz", Packed.sha256(archive), "nccl_2.28.9-1+cuda13.0_x86_64.txz", "0".repeat(64)));
        Toolchain cuda = agent.install("cuda@12.1", "nccl");
        assertThat(cuda).asString().contains(" with NCCL 2.21.5 from ");
        assertThat(Path.of(cuda.home(), "include/nccl.h")).hasContent("real");
    }

    private void preinstall(String cudnnFolder) throws IOException {
        for (String file : List.of("bin/nvcc", "include/cublas.h", "include/nvrtc.h")) {
            agent.write("usr/local/cuda-12.1/" + file, "");
        }
        agent.write(
                cudnnFolder + "/cudnn_version.h",
                "#define CUDNN_MAJOR 9\n#define CUDNN_MINOR 5\n#define CUDNN_PATCHLEVEL 1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"usr/local/cuda-12.1/include", "usr/include/x86_64-linux-gnu", "usr/include"})
    void theAdministratorsServesIfItsVersionDoes(String folder) throws Exception {
        preinstall(folder);
        assertThat(agent.install("cuda@12.1", "cudnn@9")).hasToString("CUDA 12.1 with cuDNN 9.5.1 from system");
        assertThat(agent.drainRequests()).isEmpty();
        assertThat(agent.install("cuda@12.1", "cudnn@9.1").source()).isEqualTo(Source.VENDOR);
        assertThat(agent.log.get(0)).endsWith("lacks cuDNN 9.1");
    }

    @Test
    void oneInUsrIsNotTrustedBesideTwoMajorReleasesOfCuda() throws Exception {
        preinstall("usr/include");
        agent.write("usr/local/cuda-11.8/bin/nvcc", "");
        assertThat(agent.install("cuda@12.1", "cudnn").source()).isEqualTo(Source.VENDOR);
    }
}
