package io.jenkins.plugins.gpuci.cli.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.fixtures.workflows.GitRepository;
import io.jenkins.plugins.gpuci.fixtures.workflows.Port;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each port's Linux cell builds its sample with the compilers that can be had: conda-forge's CUDA and Debian's HIP. */
@Tag("toolchains")
class RealCompilersTest {
    @TempDir
    static Path store;

    @TempDir
    Path scratch;

    LocalRun cell(Port port, String source) {
        return cell(port, port.sample(), source);
    }

    LocalRun cell(Port port, Path project, String source) {
        return PortRuns.onlyLinux(port, LocalRun.of(project, scratch).jenkinsfile(port.jenkinsfile()))
                .hostEnv("GPU_CI_HOME", store.toString())
                .with("--source", source);
    }

    LocalRun hipCell(Port port) {
        return hipCell(port, port.sample());
    }

    LocalRun hipCell(Port port, Path project) {
        return cell(port, project, "distro")
                .param(port == Port.QUDA ? "ROCM_VERSIONS" : "ROCM_VERSION", "5.2")
                .param("ROCM_COMPONENTS", "");
    }

    static Path workspaceAfter(LocalRun.Outcome outcome) {
        assertThat(outcome.result()).as(outcome.log()).isEqualTo("SUCCESS");
        return outcome.shellCalls().get(0).directory();
    }

    static void assertHolds(Path binary, String text) {
        assertThat(binary).content(StandardCharsets.ISO_8859_1).matches(bytes -> bytes.contains(text), text);
    }

    /** Either of the agent's variables displaces the project's flags, which the sample's build script insists on. */
    @ParameterizedTest
    @CsvSource({
        "CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUSTFLAGS, ' ', ''",
        "RUSTFLAGS, ' ', -Ctarget-cpu=x86-64-v2",
        "CARGO_ENCODED_RUSTFLAGS, '\u001F', -Ctarget-cpu=x86-64-v2"
    })
    void zludaBesideAnotherRocm(String variable, String separator, String projects) throws Exception {
        Path other = Files.createDirectory(scratch.resolve("other-rocm"));
        Path source = Files.writeString(other.resolve("hip.c"), "int hipInit(unsigned flags) { return 0; }");
        String soname = "-Wl,-soname,libamdhip64.so.6";
        Process cc =
                new ProcessBuilder("cc", "-shared", soname, "-o", other + "/libamdhip64.so", source.toString()).start();
        assertThat(cc.waitFor()).isZero();
        GitRepository project = GitRepository.of(Port.ZLUDA, scratch.resolve("project"));
        String script = Files.readString(project.folder().resolve("zluda/build.rs"));
        project.commit("zluda/build.rs", script.replace("/opt/rocm/lib", other.toString()));

        var outcome = hipCell(Port.ZLUDA, project.folder())
                .hostEnv(variable, "-Clink-arg=-Wl,-rpath,/the-agents-flag" + separator + projects)
                .run();
        Path driver = workspaceAfter(outcome).resolve("target/release/libnvcuda.so");
        assertHolds(driver, "amdgcn-amd-amdhsa--gfx90a");
        assertHolds(driver, "libamdhip64.so.5");
        assertHolds(driver, "/the-agents-flag");
        assertThat(outcome.artifacts().resolve("ZLUDA-linux-amd64.tar.gz")).isNotEmptyFile();
    }

    /** The card is simulated, so the one test that loads a kernel fails. */
    @Test
    void zludaRunsEveryTestThatAnAmdAgentCanAndNoOther() {
        var outcome = hipCell(Port.ZLUDA)
                .machine(new FakeGpuMachine(scratch.resolve("machine")).amd(FakeGpuMachine.MI210, 1))
                .param("RUN_TESTS", "true")
                .run();
        assertThat(outcome.result()).isEqualTo("FAILURE");
        assertThat(outcome.log()
                        .lines()
                        .filter(line -> line.contains(" ... "))
                        .map(line -> line.replaceFirst(".*?test ", "")))
                .as(outcome.log())
                .containsExactlyInAnyOrder(
                        "comgr_is_tested_with_rocm ... ok",
                        "test::static_cuda_bug_zluda ... ok",
                        "loads_the_kernel_on_a_card ... FAILED",
                        "zluda_dark_api_is_tested_with_rocm ... ok",
                        "zluda_dump_is_tested_with_rocm ... ok");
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
        assertHolds(workspace.resolve("build/cuda_test"), "cuLaunchKernel");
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
