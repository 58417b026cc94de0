package io.jenkins.plugins.gpuci.engine.toolchain.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.host.Os;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
    private static Environment of(Kind kind, String home) {
        return new Environment(
                kind,
                Os.LINUX,
                Map.of(kind.homeVariable(), home),
                Map.of("PATH", List.of(home + "/bin"), Environment.HOMES, List.of(home)));
    }

    @Test
    void replacesAStaleVariableButKeepsTheAgentsOwnPaths() {
        assertThat(of(Kind.CUDA, "/new").applyTo(Map.of("CUDA_PATH", "/usr", "PATH", "/usr/bin:", "TERM", "dumb")))
                .isEqualTo(Map.of(
                        "CUDA_PATH", "/new", "PATH", "/new/bin:/usr/bin", "TERM", "dumb", Environment.HOMES, "/new"));
    }

    @Test
    void anInnerToolchainTakesThePlaceOfAnOuterOneOfItsKind() {
        Map<String, String> outer =
                of(Kind.ROCM, "/12.1-rocm").applyTo(of(Kind.CUDA, "/12.1").applyTo(Map.of("PATH", "/bin")));
        assertThat(of(Kind.CUDA, "/13").applyTo(outer))
                .containsEntry("PATH", "/13/bin:/12.1-rocm/bin:/bin")
                .containsEntry(Environment.HOMES, "/13:/12.1-rocm");
    }

    @Test
    void khronosStaysInFrontWhicheverIsOutermost() {
        Environment cuda = of(Kind.CUDA, "/cuda");
        Environment khronos = of(Kind.OPENCL, "/khronos");
        Map<String, String> agent = Map.of("PATH", "/bin");
        assertThat(cuda.applyTo(khronos.applyTo(agent)))
                .isEqualTo(khronos.applyTo(cuda.applyTo(agent)))
                .containsEntry("PATH", "/khronos/bin:/cuda/bin:/bin");
    }
}
