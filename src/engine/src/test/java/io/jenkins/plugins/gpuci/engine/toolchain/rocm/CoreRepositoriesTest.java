package io.jenkins.plugins.gpuci.engine.toolchain.rocm;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.Toolchains;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Archive;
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
import io.jenkins.plugins.gpuci.fixtures.mirror.LoopbackMirror;
import io.jenkins.plugins.gpuci.fixtures.mirror.Packed;
import io.jenkins.plugins.gpuci.fixtures.mirror.RocmCoreLayout;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoreRepositoriesTest {
    private static final String[] CARDS = {"gfx942", "gfx1200", "gfx1201", "gfx1250"};
    private static final String INDEX = "ubuntu2204/dists/stable/main/binary-amd64/Packages";

    @RegisterExtension
    final Agent agent = new Agent();

    private RocmCoreLayout core;

    @BeforeEach
    void publish() {
        core = new RocmCoreLayout(agent.mirror, "ubuntu2204").standIn("7.14.0-3", CARDS);
    }

    private static ToolchainRequest request(String version, String components, String cards) throws IOException {
        return ToolchainRequest.parse("rocm@" + version, List.of(components), List.of(cards));
    }

    private static List<String> kernels(Toolchain rocm) {
        return Folders.list(Path.of(rocm.home(), ".kpack")).stream()
                .map(file -> Folders.name(file).replaceAll("_lib|.kpack", ""))
                .toList();
    }

    private void tarball(String release) {
        String name = "therock-dist-linux-multiarch-" + release + ".tar.gz";
        agent.mirror.put(
                "rocm/" + name, new Packed("./").script("bin/hipcc", "").as(name));
    }

    @Test
    void withNothingNamedItIsTheLeastThatCompilesOfTheNewestBuildOfTheNewestRelease() throws Exception {
        core.standIn("10.2.0-10", CARDS).standIn("10.2.0-9", CARDS).standIn("10.3.0~20270101-1", CARDS);
        tarball("10.2.0");
        Toolchain rocm = agent.install("rocm@latest");
        assertThat(rocm.archives())
                .map(Archive::name)
                .containsExactly(
                        "amdrocm-llvm10.2_10.2.0-10_amd64.deb",
                        "amdrocm-runtime-dev10.2_10.2.0-10_amd64.deb",
                        "amdrocm-runtime10.2_10.2.0-10_amd64.deb");
        assertThat(agent.sh("amdclang++; \"$HIPCXX\"; ls \"$HIP_DEVICE_LIB_PATH\"", rocm))
                .isEqualTo("10.2.0-10\n10.2.0-10\nocml.bc");
        assertThat(agent.log).noneMatch(line -> line.contains("No checksum"));
    }

    @Test
    void releasesThatShareTheirPackagesNamesAreKeptApart() throws Exception {
        core.standIn("7.14.1-1", CARDS);
        new RocmCoreLayout(agent.mirror, "ubuntu2404").standIn("7.14.2-1", CARDS);
        assertThat(agent.sh("amdclang++", agent.install("rocm@7.14.0"))).isEqualTo("7.14.0-3");
        assertThat(agent.sh("amdclang++", agent.install("rocm@7.14.1"))).isEqualTo("7.14.1-1");
        assertThat(agent.sh("amdclang++", agent.install("rocm@7.14.2"))).isEqualTo("7.14.2-1");
    }

    @ParameterizedTest
    @CsvSource({
        "hipblas, gfx942:xnack-, blas_gfx942 solver_gfx942",
        "amdrocm-blas, gfx942, blas_gfx942 solver_gfx942",
        "amdrocm-fft-dev7.14, gfx1250 gfx942, fft_gfx942 fft_gfx1250",
        "rocfft-dev, gfx12-generic, fft_gfx1200 fft_gfx1201",
        "fft, gfx12-5-generic, fft_gfx1250",
        "hipfft, '', fft_gfx942 fft_gfx1200 fft_gfx1201 fft_gfx1250",
        "hipfft, amdgcnspirv, fft_gfx942 fft_gfx1200 fft_gfx1201 fft_gfx1250",
        "rocm-hip-sdk, gfx1201, blas_gfx1201 solver_gfx1201 fft_gfx1201",
    })
    void aLibraryHasKernelsForTheNamedCardsOrElseForAll(String component, String cards, String kernels)
            throws Exception {
        ToolchainRequest request = request("7.14.0", component, cards);
        Toolchain rocm = agent.install(request);
        assertThat(kernels(rocm)).containsExactlyInAnyOrder(kernels.split(" "));
        agent.drainRequests();
        assertThat(agent.install(request)).isEqualTo(rocm);
        assertThat(agent.drainRequests()).isEmpty();
    }

    @Test
    void aLibraryBringsItsHeadersAndThoseBelowIt() throws Exception {
        assertThat(Folders.list(agent.home("rocm@7.14", "hipblas", "comgr").resolve("include")))
                .map(Folders::name)
                .containsExactlyInAnyOrder("hip", "hipblas-common", "rocblas", "rocsolver");
    }

    @Test
    void whatWasInstalledForOneCardAnswersForNoOther() throws Exception {
        Toolchain one = agent.install(request("7.14.0", "hipfft", "gfx942"));
        assertThat(agent.install(request("7.14.0", "", "gfx1201"))).isEqualTo(one);
        assertThat(kernels(agent.install(request("7.14.0", "hipfft", "gfx1201"))))
                .containsExactly("fft_gfx1201");
        Toolchain all = agent.install(request("7.14.0", "hipfft", ""));
        assertThat(kernels(all)).hasSize(CARDS.length);
        assertThat(agent.install(request("7.14.0", "rocfft", "gfx1250"))).isEqualTo(all);
        agent.mirror.fail("", Integer.MAX_VALUE, LoopbackMirror.Fault.status(404));
        agent.assertRefused(request("7", "hipfft", "gfx1100"), "No source has");
    }

    @Test
    void theOpenClDriverIsFoundInItsOwnFolder() throws Exception {
        assertThat(agent.sh("cat \"$OCL_ICD_FILENAMES\"", agent.install("rocm@7.14", "rocm-opencl")))
                .isEqualTo("7.14.0-3");
    }

    @ParameterizedTest
    @CsvSource({
        "hipblass, '', ROCm 7.14.0 has no component 'hipblass'",
        "amdrocm-core-sdk7.14-gfx942, '', give its cards as architectures",
        "miopen, '', ROCm 7.14.0 has no component 'miopen'",
        "rccl, gfx942 gfx1201, ROCm 7.14.0 has no rccl for gfx1201",
        "hipblas, gfx1100, ROCm 7.14.0 has no hipblas for gfx1100",
        "hipblas, gfx906, ROCm 7.14.0 has no hipblas for gfx906",
        "broken, '', lacks amdrocm-absent7.14",
    })
    void whatAReleaseLacksIsRefusedBeforeAnyDownload(String component, String cards, String message) throws Exception {
        core.add("7.14.0-3", "broken@", "absent@", deb -> {});
        tarball("7.14.0");
        agent.assertRefused(request("7.14", component, cards), message);
        assertThat(agent.drainRequests()).noneMatch(path -> path.endsWith(".deb") || path.endsWith(".tar.gz"));
    }

    @Test
    void aPackageThatIsNotAsTheIndexSaysStopsTheInstall() throws Exception {
        tarball("7.14.0");
        agent.mirror.get("rocm/packages-multi-arch/ubuntu2204/pool/main/amdrocm-llvm7.14_7.14.0-3_amd64.deb")[30] ^= 1;
        agent.assertRefused("rocm@7.14", "Wrong checksum", "amdrocm-llvm7.14");
    }

    @Test
    void anIndexThatCannotBeReadIsNoReasonToTakeATarball() throws Exception {
        tarball("7.14.0");
        agent.mirror.fail("Packages", Integer.MAX_VALUE, LoopbackMirror.Fault.status(401));
        agent.assertRefused("rocm@7.14", "HTTP 401");
    }

    @ParameterizedTest
    @CsvSource({
        "latest, '', gfx1250, 7.14.0",
        "7, '', gfx12-5-generic, 7.14.0",
        "7, '', gfx906, 7.2.4",
        "7.14, '', gfx906, 7.14.0",
        "latest, rocprim, gfx906, 7.2.4",
        "latest, hipblas, gfx906, 6.3.4",
        "latest, '', gfx803, 6.4.4",
        "latest, hipblas, gfx1100, 7.2.4",
    })
    void aFloatingVersionGoesToAReleaseThatHasTheCards(String version, String component, String card, String release)
            throws Exception {
        agent.amd.standIn("6.3.4").standIn("6.4.4").standIn("7.2.4");
        agent.program("getconf", "echo glibc 2.39");
        assertThat(agent.plan(request(version, component, card)).version()).isEqualTo(release);
    }

    @Test
    void aReleaseThatOnlyCompilesForACardIsInstalledWithAWarning() throws Exception {
        agent.amd.standIn("7.2.4");
        tarball("7.13.0");
        agent.program("getconf", "echo glibc 2.39");
        assertThat(agent.plan(request("7", "hipblas", "gfx906 gfx942")).version())
                .isEqualTo("7.2.4");
        assertThat(agent.log).anyMatch(line -> line.contains("ROCm 7.2.4 may have no kernels for [gfx906]"));
    }

    @Test
    void theLogSaysWhyTheNewestReleaseWasPassedOver() throws Exception {
        agent.amd.standIn("6.3.4");
        agent.plan(request("latest", "hipblas", "gfx1100"));
        assertThat(agent.log).contains("Taking ROCm 6.3.4, because ROCm 7.14.0 has no hipblas for gfx1100");
    }

    @Test
    void anAbsentReleaseIsAnsweredWithThoseOfEveryRepository() throws Exception {
        core.standIn("10.2.0-1", CARDS);
        agent.assertRefused("rocm@10.1", "only [10.2.0]", "lists no releases");
        tarball("7.13.0");
        agent.assertRefused("rocm@10.1", "only 10.2.0, 7.14.0, 7.13.0");
    }

    @Test
    void aNewNameWorksWithAnOldReleaseAndWithTheAdministrators() throws Exception {
        agent.amd.standIn("6.0.2");
        Path home = agent.home("rocm@6.0.2", "amdrocm-blas", "amdrocm-runtime-dev");
        assertThat(Folders.list(home.resolve("include"))).map(Folders::name).contains("hipblas", "hipblaslt");

        for (String file : List.of("bin/amdclang++", "include/hip/h", "include/rocfft/h", "include/hipfft/h")) {
            agent.write("opt/rocm/core-7.14/" + file, "");
        }
        assertThat(agent.install("rocm@7.14", "amdrocm-fft", "comgr").source()).isEqualTo(Source.SYSTEM);
        assertThat(agent.install("rocm@7.14", "amdrocm-blas").source()).isEqualTo(Source.VENDOR);
        agent.write("opt/rocm/core-7.14/.kpack/fft_lib_gfx942.kpack", "");
        agent.write("opt/rocm/core-7.14/.kpack/blas_lib_gfx1201.kpack", "");
        assertThat(agent.install(request("7.14", "hipfft", "gfx942")).source()).isEqualTo(Source.SYSTEM);
        assertThat(agent.install(request("7.14", "hipfft", "gfx1201")).source()).isEqualTo(Source.VENDOR);
    }

    @Test
    void aMirrorThatHoldsOnlyTarballsServesThemAndNothingElseIsAsked() throws Exception {
        tarball("10.1.0");
        ToolchainSettings settings = ToolchainSettings.defaults().withMirror(Kind.ROCM, Mirror.of(agent.amd.url()));
        Transport mirrorOnly = (url, range) -> {
            assertThat(url).startsWith(agent.amd.url());
            return new HttpTransport(settings).get(url, range);
        };
        assertThat(new Toolchains(agent.host(), agent.store, settings, agent.log::add, mirrorOnly)
                        .install(Agent.request("rocm@latest"), Hold.NONE)
                        .archives())
                .map(Archive::name)
                .containsExactly("therock-dist-linux-multiarch-10.1.0.tar.gz");
        assertThat(Toolchains.downloadBases(settings)).noneMatch(base -> base.contains("amd.com"));
    }

    /** Nothing leaves the process. */
    @ParameterizedTest
    @CsvSource({
        "7, packages-multi-arch/, https://repo.amd.com/rocm/",
        "latest, packages/, https://stable.repo.amd.com/rocm/core/"
    })
    void withNoMirrorItIsAtAmdsAddressWhichTheControllerMayFetch(String version, String folder, String server)
            throws Exception {
        core.standIn("10.0.0-1", CARDS);
        List<String> asked = new ArrayList<>();
        Transport amd = (url, range) -> {
            asked.add(url);
            return url.equals(server + folder + INDEX)
                    ? new Transport.Response(
                            200, Map.of(), new ByteArrayInputStream(agent.mirror.get("rocm/" + folder + INDEX)))
                    : new Transport.Response(403, Map.of(), InputStream.nullInputStream());
        };
        assertThat(new Toolchains(agent.host(), agent.store, ToolchainSettings.defaults(), agent.log::add, amd)
                        .plan(Agent.request("rocm@" + version), Platform.LINUX_X86_64)
                        .archives())
                .isNotEmpty()
                .allMatch(archive -> archive.url().startsWith(server + folder + "ubuntu2204/pool/main/"));
        List<String> allowed = Toolchains.downloadBases(ToolchainSettings.defaults());
        assertThat(asked).doesNotHaveDuplicates().allMatch(url -> allowed.stream()
                .anyMatch(url::startsWith));
    }
}
