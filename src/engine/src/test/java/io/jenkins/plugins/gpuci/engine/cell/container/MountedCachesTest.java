package io.jenkins.plugins.gpuci.engine.cell.container;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.cell.cache.OpenCaches;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MountedCachesTest {
    private static final Map<String, String> CELL =
            Map.of("GPU_CI_CACHES", "/store/build-caches", "GPU_CI_CCACHE_HOME", "/store/ccache");

    @ParameterizedTest
    @ValueSource(strings = {"TRITON_CACHE_DIR", "TRITON_HOME"})
    void aCellsContainerGetsTheCachesButKeepsAnImagesOwnFolder(String variable) {
        assertThat(new MountedCaches(CELL, Map.of(variable, "/theirs")).flags())
                .contains(
                        "/store/ccache:/store/ccache:ro",
                        "/store/build-caches:/store/build-caches",
                        "CCACHE_DIR=/store/build-caches/ccache",
                        "CUDA_CACHE_PATH=/store/build-caches/cuda")
                .noneMatch(flag -> flag.startsWith("TRITON"));
    }

    @Test
    void aForksCanWriteNone() {
        Map<String, String> fork = new HashMap<>(CELL);
        fork.put(OpenCaches.READ_ONLY, "true");
        assertThat(new MountedCaches(fork, Map.of()).flags())
                .contains("/store/build-caches:/store/build-caches:ro")
                .noneMatch(flag -> flag.startsWith("TRITON"));
    }
}
