package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jenkins.plugins.gpuci.engine.host.Folders;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.engine.toolchain.model.ToolchainRequest;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The toolchains that each Jenkinsfile asks for by default, against indexes that are or follow the real releases. */
class PortDefaultsTest {
    @RegisterExtension
    final Agent agent = new Agent();

    static ToolchainRequest request(Kind kind, String version, Map<String, String> defaults) throws Exception {
        return ToolchainRequest.of(
                kind,
                version,
                List.of(defaults.get(kind + "_COMPONENTS")),
                List.of(defaults.getOrDefault("ARCHITECTURES", "")));
    }

    /** The headers are those that the real project includes or links the library of. */
    @ParameterizedTest
    @CsvSource({
        "ZLUDA, ROCM_VERSION, hip hipblaslt hipfft miopen rocblas rocm_smi rocsolver rocsparse",
        "HAMR, ROCM_VERSION, hip",
        "QUDA, ROCM_VERSIONS, hip hipblas hipcub hipfft hiprand rocblas rocprim rocrand",
    })
    void rocmHasWhatTheProjectNeeds(Port port, String parameter, String headers) throws Exception {
        List<String> versions = List.of(port.defaults().get(parameter).split(", "));
        for (String version : versions) {
            agent.amd.standIn(version);
            Toolchain rocm = agent.install(request(Kind.ROCM, version, port.defaults()));
            assertThat(Folders.list(Path.of(rocm.home(), "include")))
                    .map(Folders::name)
                    .contains(headers.split(" "));
            assertThat(agent.sh("\"$ROCM_PATH/llvm/bin/clang++\"", rocm)).contains(version);
        }
    }

    @Test
    void zludasRocmIsAHipSdkOnWindows() throws Exception {
        agent.os = Os.WINDOWS;
        agent.settings = agent.settings.withHipInstaller(true);
        assertThat(agent.plan(Agent.request("rocm@" + Port.ZLUDA.defaults().get("ROCM_VERSION")))
                        .archives())
                .singleElement()
                .matches(installer -> installer.name().contains("23.Q4"));
    }

    @ParameterizedTest
    @CsvSource({
        "CLIC, LINUX, 12.1.1, cuda_nvrtc cuda_opencl",
        "CLIC, WINDOWS, 12.1.1, cuda_nvrtc cuda_opencl",
        "GINKGO, LINUX, 12.9.1, libcublas libcufft libcurand libcusparse cuda_nvtx",
        "GINKGO, WINDOWS, 12.9.1, libcublas libcufft libcurand libcusparse cuda_nvtx visual_studio_integration",
    })
    void cudaIsPlannedFromNvidiasManifests(Port port, Os os, String release, String archives) throws Exception {
        assumeTrue(Files.isDirectory(Checkout.corpus()), "no corpus");
        for (Path manifest : Folders.list(Checkout.corpus().resolve("cuda-redist"))) {
            agent.mirror.put("cuda/" + Folders.name(manifest), Files.readAllBytes(manifest));
        }
        agent.os = os;
        Toolchain cuda = agent.plan(request(Kind.CUDA, port.defaults().get("CUDA_VERSION"), port.defaults()));
        assertThat(cuda.version()).isEqualTo(release);
        assertThat(cuda.archives()).map(archive -> archive.name().split("-")[0]).contains(archives.split(" "));
    }

    @Test
    void clicsOpenClIsAKhronosTag() throws Exception {
        agent.khronos.standIn("v2022.09.30");
        assertThat(agent.plan(Agent.request("opencl@" + Port.CLIC.defaults().get("OPENCL_VERSION")))
                        .archives())
                .hasSize(2)
                .allMatch(archive -> archive.url().endsWith("/refs/tags/v2022.09.30.tar.gz"));
    }
}
