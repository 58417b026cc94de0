package io.jenkins.plugins.gpuci.engine.toolchain;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A version that no source has is answered with where it was sought, and what is there. */
class AbsentVersionTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @ParameterizedTest
    @ValueSource(strings = {"12.1.9", "13.0.2", "12.7"})
    void cuda(String version) throws Exception {
        agent.write("usr/local/cuda-13.0/bin/nvcc", "");
        agent.nvidia.standIn("12.1.1").standIn("12.8.0");
        agent.assertRefused(
                "cuda@" + version,
                "system: this machine has only 13.0 in " + agent.root.resolve("usr/local/cuda-13.0"),
                "vendor: " + agent.nvidia.url(),
                "12.8.0, 12.1.1");
    }

    @Test
    void ofManyReleasesThoseAroundItAreNamed() throws Exception {
        for (int minor = 0; minor < 20; minor++) {
            agent.mirror.put(
                    agent.nvidia.url().replace(agent.mirror.url(""), "") + "redistrib_12." + minor + ".0.json", "{}");
        }
        agent.assertRefused(
                "cuda@12.5.9", "are 12.9.0, 12.8.0, 12.7.0, 12.6.0, 12.5.0, 12.4.0, 12.3.0, 12.2.0 and 12 more");
    }

    @ParameterizedTest
    @ValueSource(strings = {"6.0.9", "6.1"})
    void rocm(String version) throws Exception {
        agent.amd.standIn("6.0.2");
        agent.assertRefused("rocm@" + version, agent.amd.url(), " 6.0.2");
    }

    @Test
    void openCl() throws Exception {
        agent.khronos.standIn("v2022.09.30");
        agent.assertRefused("opencl@v2022.09.31", agent.khronos.url(), "are 2022.09.30");
    }
}
