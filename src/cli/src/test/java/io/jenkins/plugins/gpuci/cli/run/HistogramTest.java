package io.jenkins.plugins.gpuci.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Python example, with a real nvcc, pip and pytest. */
@Tag("toolchains")
class HistogramTest {
    @TempDir
    Path scratch;

    @Test
    void pipCompilesTheKernelAndItsTestsFailOnACardThatIsOnlyAStandIn() {
        var example = LocalRun.of(Checkout.root().resolve("examples/histogram"), scratch)
                .machine(new FakeGpuMachine(scratch.resolve("machine")).nvidia(FakeGpuMachine.H100, 1))
                .param("CUDA_VERSIONS", "12.1")
                .with("--source", "conda-forge", "--cell", "cuda-12.1");
        // They say how this machine reaches its package index.
        System.getenv().forEach((name, value) -> {
            if (name.matches("(?i)PIP_.*|.*_PROXY")) {
                example.hostEnv(name, value);
            }
        });

        var run = example.run();

        assertThat(run.log()).contains("The CUDA compiler identification is NVIDIA 12.1.", "gpu_histogram.CudaError");
        assertThat(run.result()).isEqualTo("FAILURE");
        assertThat(run.tests())
                .map(test -> test.substring(test.lastIndexOf("test_")))
                .containsExactlyInAnyOrder(
                        "test_text_is_refused: PASSED",
                        "test_a_missing_card_is_an_error: PASSED",
                        "test_agrees_with_the_cpu[0]: FAILED",
                        "test_agrees_with_the_cpu[1]: FAILED",
                        "test_agrees_with_the_cpu[257]: FAILED",
                        "test_agrees_with_the_cpu[1000003]: FAILED",
                        "test_loses_no_count_when_every_thread_wants_one_bin: FAILED");
    }
}
