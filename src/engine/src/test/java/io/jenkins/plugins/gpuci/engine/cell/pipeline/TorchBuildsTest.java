package io.jenkins.plugins.gpuci.engine.cell.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Version;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TorchBuildsTest {
    @ParameterizedTest
    @CsvSource({
        "CUDA, 12.6.3, cu126",
        "CUDA, 12.5.1, cu124",
        "CUDA, 12.0.0, cu121",
        "CUDA, 13.1.0, cu130",
        "CUDA, 14.0.0,",
        "ROCM, 6.2.2, rocm6.2",
        "ROCM, 6.2.4, rocm6.2.4",
        "ROCM, 7.10.0, rocm7.2"
    })
    void aReleaseGetsTheNearestBuildOfItsMajorRelease(Kind kind, String release, String build) throws GpuCiException {
        assertThat(TorchBuilds.suiting(kind, Version.parse(release), name -> true))
                .isEqualTo(Optional.ofNullable(build));
    }
}
