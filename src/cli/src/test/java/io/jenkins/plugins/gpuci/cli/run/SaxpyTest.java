package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("toolchains")
class SaxpyTest {
    @TempDir
    Path scratch;

    @Test
    void theVersionAskedForIsInstalledAndUsedInsteadOfTheHosts() {
        var run = LocalRun.of(Checkout.root().resolve("examples/saxpy"), scratch)
                .hostEnv("GPU_CI_HOME", scratch.resolve("a home with spaces").toString())
                .hostEnv("CUDACXX", "/usr/local/cuda/bin/nvcc")
                .param("CUDA_VERSION", "12.1")
                .with("--source", "conda-forge")
                .run();
        assertThat(run.log()).contains("The CUDA compiler identification is NVIDIA 12.1.", "Building CUDA object");
        assertThat(run.stages())
                .containsExactly(
                        entry("Build", "passed"), entry("Host tests", "passed"), entry("Kernel tests", "skipped"));
        assertThat(run.tests()).containsExactly("host / host.reference: PASSED", "host / host.blocks: PASSED");
    }
}
