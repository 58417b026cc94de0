package io.jenkins.plugins.gpuci.engine.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RedHatToolsetTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @Test
    void aToolsetThatIsNotOnPathServesAsTheHostCompiler() throws Exception {
        agent.write("usr/local/cuda-12.1/bin/nvcc", "");
        Path bin = agent.root.resolve("opt/rh/gcc-toolset-11/root/usr/bin");
        for (String name : List.of("gcc", "g++")) {
            Path program = agent.write(bin.resolve(name).toString(), "#!/bin/sh\necho 11.2.1\n");
            assertThat(program.toFile().setExecutable(true)).isTrue();
        }
        agent.variables.put("PATH", "");

        var cuda = agent.install(Agent.request("cuda@12.1").withHostCompiler("gcc@11"));

        assertThat(cuda.environment().variables())
                .containsEntry("CC", bin + "/gcc")
                .containsEntry("NVCC_CCBIN", bin + "/g++");
    }
}
