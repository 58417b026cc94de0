package io.jenkins.plugins.gpuci.engine.toolchain.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.GpuCiException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryNamesTest {
    private static ToolchainRequest cuda(String components) throws GpuCiException {
        return ToolchainRequest.of(Kind.CUDA, "12", List.of(components), List.of());
    }

    @ParameterizedTest
    @CsvSource({
        "cuDNN@v9.1, cudnn@9.1",
        "cudnn@9.1.0.70, cudnn@9.1.0",
        "cudnn=9, cudnn@9",
        "cudnn@latest, cudnn",
        "libcudnn8-dev, cudnn@8",
        "libcudnn9-dev-cuda-12, cudnn@9",
        "libnccl-dev, nccl",
        "nccl@2.21.5-1, nccl@2.21.5",
        "libcusparse_lt, cusparselt",
        "cudnn@9.1 cudnn cudnn@9, cudnn@9.1",
        "cusparse, cusparse",
    })
    void eachLibraryHasOneSpelling(String typed, String tidied) throws Exception {
        assertThat(cuda(typed).components()).containsExactly(tidied);
        assertThat(cuda(tidied)).isEqualTo(cuda(typed));
    }

    @ParameterizedTest
    @CsvSource({
        "cudnn@8 cudnn@9, named as both 8 and 9",
        "cudnn@, 'cuDNN: The version is empty'",
        "cudnn@../9, is not a version",
        "cublas@12.1, cannot have a version",
    })
    void refusesWhatIsAmbiguous(String typed, String message) {
        assertThatThrownBy(() -> cuda(typed)).isInstanceOf(GpuCiException.class).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"' GCC@12 ', gcc@12", "g++-11, gcc@11", "gcc 9, gcc@9", "clang++-17, clang@17", "' ', null"})
    void readsAHostCompilerAsPeopleTypeIt(String typed, String meant) throws Exception {
        assertThat(String.valueOf(cuda("").withHostCompiler(typed).hostCompiler()))
                .isEqualTo(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gcc", "12", "gcc@12.3", "msvc@19", "/usr/bin/g++-12", "gcc@12; id", "gcc@0"})
    void refusesAnyOtherHostCompiler(String typed) {
        assertThatThrownBy(() -> cuda("").withHostCompiler(typed)).hasMessageContaining("such as gcc@12");
    }
}
