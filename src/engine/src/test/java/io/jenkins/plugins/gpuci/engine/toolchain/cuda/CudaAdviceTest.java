package io.jenkins.plugins.gpuci.engine.toolchain.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.card.Access;
import io.jenkins.plugins.gpuci.engine.card.Card;
import io.jenkins.plugins.gpuci.engine.card.Vendor;
import io.jenkins.plugins.gpuci.engine.host.Os;
import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CudaAdviceTest {
    @RegisterExtension
    final Agent agent = new Agent();

    private Toolchain cuda;

    @BeforeEach
    void installCuda() throws Exception {
        agent.write("usr/local/cuda-12.1/bin/nvcc", "");
        agent.write(
                "usr/local/cuda-12.1/include/crt/host_config.h",
                """
                #if __GNUC__ > 12
                #error -- unsupported GNU version!
                #if (__clang_major__ >= 16) || (__clang_major__ < 3)
                #if _MSC_VER < 1910 || _MSC_VER >= 1940

                #error -- unsupported Microsoft Visual Studio version!
                """);
        agent.program("gcc", "echo 12");
        cuda = agent.install("cuda@12.1");
    }

    private List<String> warnings(String... drivers) throws InterruptedException {
        agent.toolchains()
                .explain(
                        cuda,
                        Stream.of(drivers)
                                .map(driver -> new Card(
                                        Vendor.NVIDIA,
                                        "GPU-1",
                                        "A100",
                                        "sm_80",
                                        40960,
                                        driver,
                                        null,
                                        null,
                                        Access.by("GPU-1"),
                                        null))
                                .toList());
        return agent.log;
    }

    @Test
    void saysNothingWhenAllSuits() throws Exception {
        assertThat(warnings("525.60.13")).isEmpty();
    }

    @Test
    void explainsAnOldDriverOnce() throws Exception {
        assertThat(warnings("470.57.02", "470.57.02"))
                .singleElement()
                .asString()
                .contains("needs driver 525", "470.57.02", "runs-cuda-12");
    }

    @Test
    void explainsANewGcc() throws Exception {
        agent.program("gcc", "echo 13.2.0");
        assertThat(warnings()).singleElement().asString().contains("GCC up to 12", "is GCC 13", "CUDAHOSTCXX");
    }

    @Test
    void judgesTheCompilerThatTheBuildChose() throws Exception {
        agent.program("clang++-17", "echo 17.0.6");
        agent.variables.put("CUDAHOSTCXX", "clang++-17");
        assertThat(warnings()).singleElement().asString().contains("Clang up to 15", "is Clang 17");
    }

    @Test
    void explainsANewVisualStudio() throws Exception {
        agent.os = Os.WINDOWS;
        agent.variables.put("VCToolsVersion", "14.41.34120");
        assertThat(warnings()).singleElement().asString().contains("before 14.40", "14.41");
    }
}
