package io.jenkins.plugins.gpuci.cli.library;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.cli.run.LocalRun;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dry runs, since the projects' sources are not here. */
class RealProjectExamplesTest {
    @TempDir
    Path scratch;

    private LocalRun.Outcome dryRun(String project) throws IOException {
        String jenkinsfile = Files.readString(Checkout.root().resolve("examples/" + project + ".Jenkinsfile"));
        var run = LocalRun.script(jenkinsfile, scratch).dryRun(Os.LINUX).run();
        assertThat(run.result()).as(run.log()).isEqualTo("SUCCESS");
        return run;
    }

    @Test
    void arborxBuildsKokkosFirstAndTestsWhatItInstalled() throws IOException {
        var run = dryRun("arborx");
        assertThat(run.stages()).containsOnlyKeys("cuda-12.2.2", "cuda-12.9.1", "rocm-6.2.4", "clang", "gcc");
        assertThat(String.join("\n", run.commands("cuda-12.9.1")))
                .containsSubsequence(
                        "cmake -S kokkos",
                        "-DCMAKE_CXX_COMPILER=$WORKSPACE/kokkos/bin/nvcc_wrapper",
                        "cmake -S . ",
                        "-DCMAKE_PREFIX_PATH=$WORKSPACE/prefix",
                        "cmake --install build ",
                        "ctest --test-dir build ",
                        "cmake -S examples",
                        "ctest --test-dir build-examples");
        assertThat(String.join("\n", run.commands("rocm-6.2.4")))
                .contains("-DCMAKE_CXX_COMPILER=hipcc")
                .doesNotContain("nvcc_wrapper");
    }

    @Test
    void stdgpuBuildsItsMatrixForTheProcessorAndOneCellForCuda() throws IOException {
        var run = dryRun("stdgpu");
        assertThat(run.stages()).hasSize(5);
        assertThat(String.join("\n", run.commands("Debug-STDGPU_BUILD_SHARED_LIBS=OFF")))
                .contains("=Debug", "-DSTDGPU_BUILD_SHARED_LIBS=OFF", "-DSTDGPU_BACKEND=STDGPU_BACKEND_OPENMP");
        assertThat(String.join("\n", run.commands("cuda-13"))).contains("ctest").doesNotContain("OPENMP");
    }

    @Test
    void babelstreamRunsItsProgramInEachVariant() throws IOException {
        var run = dryRun("babelstream");
        assertThat(run.stages()).hasSize(8);
        assertThat(String.join("\n", run.commands("hip-managed")))
                .containsSubsequence("-DCMAKE_CXX_COMPILER=hipcc", "-DMODEL=hip -DMEM=MANAGED", "build/hip-stream")
                .doesNotContain("nvcc", "ctest");
    }
}
