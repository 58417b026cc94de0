package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Kind;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Preinstalled;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SystemSourceTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @BeforeEach
    void preinstall() throws IOException {
        agent.write("usr/local/cuda-12.1/bin/nvcc", "");
        agent.write("usr/local/cuda-12.1/include/nvrtc.h", "");
        agent.write(
                "usr/local/cuda-12.1/version.json", "{\"cuda\": {\"name\": \"CUDA SDK\", \"version\": \"12.1.1\"}}");
        agent.write("usr/local/cuda-13.0/bin/nvcc", "");
        agent.write("usr/local/cuda-11.8/lib64/libcudart.so", "a runtime with no compiler");
        Files.createSymbolicLink(agent.root.resolve("usr/local/cuda"), Path.of("cuda-13.0"));
        agent.write("opt/rocm-6.0.2/bin/hipcc", "");
        agent.write("opt/rocm-6.0.2/.info/version", "6.0.2-115\n");
        agent.write("opt/rocm-6.0.2/include/rocm_smi/rocm_smi.h", "");
    }

    @Test
    void cmakeFindsThrustWhereNvidiasInstallersPutIt() throws Exception {
        agent.write("usr/local/cuda-13.0/lib64/cmake/thrust/thrust-config.cmake", "message(\"of 13.0\")");
        agent.write("find.cmake", "find_package(Thrust REQUIRED)");
        assertThat(agent.sh("cmake -P find.cmake", agent.install("cuda@13"))).isEqualTo("of 13.0");
    }

    @Test
    void listsEachCompilerOnce() {
        assertThat(Toolchains.preinstalled(agent.host()))
                .extracting(Preinstalled::label)
                .containsExactly("cuda-13.0", "cuda-12.1", "rocm-6.0.2");
    }

    @ParameterizedTest
    @CsvSource({
        "cuda@13, '', usr/local/cuda-13.0",
        "cuda@12.1.1, '', usr/local/cuda-12.1",
        "cuda@latest, nvrtc, usr/local/cuda-12.1",
        "rocm@6.0.2, rocm-smi, opt/rocm-6.0.2"
    })
    void takesTheAdministratorsWithNoRequestAndNoStore(String wanted, String component, String home) throws Exception {
        assertThat(agent.home(wanted, component)).isEqualTo(agent.root.resolve(home));
        assertThat(agent.drainRequests()).isEmpty();
        assertThat(agent.store).doesNotExist();
    }

    @Test
    void skipsOneThatCannotCompileForTheCards() throws Exception {
        assertThat(agent.install(Agent.forCards("cuda@latest", "60")).version()).isEqualTo("12.1.1");
    }

    @Test
    void findsOneThroughItsVariableAndItsHeader() throws Exception {
        agent.write("tools/kit/bin/nvcc", "");
        agent.write("tools/kit/include/cuda.h", "#define CUDA_VERSION 12040\n");
        agent.variables.put("CUDA_PATH", agent.root + "/tools/kit");
        assertThat(agent.install("cuda@12").version()).isEqualTo("12.4");
    }

    @Test
    void isPassedOverWithALineWhenItLacksAComponent() throws Exception {
        agent.nvidia.standIn("12.1.1");
        assertThat(agent.install("cuda@12.1", "cublas").source()).isEqualTo(Source.VENDOR);
        assertThat(agent.log.get(0)).startsWith("Passing over system").endsWith("cuda-12.1 lacks cublas");
    }

    @Test
    void comesAfterASourceThatCannotBeReached() throws Exception {
        agent.settings = agent.settings.withSources(List.of(Source.VENDOR, Source.SYSTEM));
        assertThat(agent.install("cuda@13").source()).isEqualTo(Source.SYSTEM);
        assertThat(agent.log)
                .singleElement()
                .asString()
                .startsWith("Passing over vendor")
                .contains("404");
    }

    @Test
    void doesNotMistakeAnEnclosingStepsToolchainForTheAdministrators() throws Exception {
        agent.nvidia.standIn("12.4.1");
        agent.variables.putAll(agent.install("cuda@12.4").environment().variables());
        assertThat(agent.install("cuda@12.4").source()).isEqualTo(Source.VENDOR);
    }

    @Test
    void namesAFolderThatHoldsNoToolchain() {
        assertThatThrownBy(() -> Toolchains.environment(Kind.ROCM, agent.root, Os.LINUX))
                .hasMessageContaining("holds no ROCm toolchain");
    }
}
