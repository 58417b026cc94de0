package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each port's Linux cell builds its sample with the compilers that can be had: conda-forge's CUDA and Debian's HIP. */
@Tag("toolchains")
class RealCompilersTest {
    @TempDir
    static Path store;

    @TempDir
    Path scratch;

    LocalRun cell(Port port, String source) {
        return PortRuns.onlyLinux(port, PortRuns.onSample(port, scratch))
                .hostEnv("GPU_CI_HOME", store.toString())
                .with("--source", source);
    }

    LocalRun hipCell(Port port) {
        return cell(port, "distro")
                .param(port == Port.QUDA ? "ROCM_VERSIONS" : "ROCM_VERSION", "5.2")
                .param("ROCM_COMPONENTS", "");
    }

    static Path workspaceAfter(LocalRun.Outcome outcome) {
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        return outcome.build().shellCalls().get(0).directory();
    }

    static void assertHolds(Path binary, String text) {
        assertThat(binary).content(StandardCharsets.ISO_8859_1).matches(bytes -> bytes.contains(text), text);
    }

    @Test
    void zluda() {
        var outcome = hipCell(Port.ZLUDA).run();
        assertHolds(workspaceAfter(outcome).resolve("target/release/libnvcuda.so"), "amdgcn-amd-amdhsa--gfx90a");
        assertThat(outcome.artifacts().resolve("ZLUDA-linux-amd64.tar.gz")).isNotEmptyFile();
    }

    @Test
    void hamr() {
        Path workspace = workspaceAfter(
                hipCell(Port.HAMR).param("ARCHITECTURES", "gfx908").run());
        assertHolds(workspace.resolve("build_hip/fill_test"), "amdgcn-amd-amdhsa--gfx908");
        assertHolds(workspace.resolve("hamr-install-hip-sep/lib/libfill.a"), "amdgcn-amd-amdhsa--gfx908");
        assertThat(workspace.resolve("hamr-install-hip/include/fill.h")).exists();
    }

    @Test
    void quda() {
        var outcome = hipCell(Port.QUDA).run();
        assertThat(workspaceAfter(outcome).resolve("install-ci")).doesNotExist();
        assertThat(outcome.log()).containsPattern("Installing: .*/install-ci/lib/liblaplace.so");
    }

    @Test
    void clic() {
        var outcome =
                cell(Port.CLIC, "conda-forge").param("OPENCL_VERSION", "latest").run();
        Path workspace = workspaceAfter(outcome);
        assertHolds(workspace.resolve("build/cuda_test"), "libnvrtc.so.12");
        assertHolds(workspace.resolve("build/opencl_test"), "libOpenCL.so.1");
        assertThat(outcome.log()).containsPattern("Found CUDAToolkit: .*\"12\\.1\\.");
    }

    @Test
    void ginkgo() {
        var outcome = cell(Port.GINKGO, "conda-forge")
                .param("CUDA_COMPONENTS", "nvtx")
                .run();
        assertHolds(workspaceAfter(outcome).resolve("build/spmv_test"), "sm_60");
        assertThat(outcome.log()).contains("The CUDA compiler identification is NVIDIA 12.");
    }
}
