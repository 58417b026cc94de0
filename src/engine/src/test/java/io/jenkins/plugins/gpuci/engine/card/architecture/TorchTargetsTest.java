package io.jenkins.plugins.gpuci.engine.card.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TorchTargetsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            80 120                | {TORCH_CUDA_ARCH_LIST=8.0+PTX;12.0+PTX}
            75-real 90a-real      | {TORCH_CUDA_ARCH_LIST=7.5;9.0a}
            100f                  | {TORCH_CUDA_ARCH_LIST=10.0+PTX}
            86-virtual 86         | {TORCH_CUDA_ARCH_LIST=8.6+PTX}
            gfx90a:xnack- gfx1100 | {PYTORCH_ROCM_ARCH=gfx90a:xnack-;gfx1100}
            all-major             | {}
            """)
    void architecturesAreSpeltAsPyTorchTakesThem(String names, String variables) throws GpuCiException {
        assertThat(TorchTargets.variables(Targets.parse(List.of(names.split(" ")))))
                .hasToString(variables);
    }
}
