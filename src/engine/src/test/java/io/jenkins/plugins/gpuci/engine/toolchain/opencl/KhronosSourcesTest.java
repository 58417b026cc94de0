package io.jenkins.plugins.gpuci.engine.toolchain.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.gpuci.engine.toolchain.Agent;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Source;
import io.jenkins.plugins.gpuci.engine.toolchain.model.Toolchain;
import io.jenkins.plugins.gpuci.fixtures.mirror.NvidiaLayout;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class KhronosSourcesTest {
    @RegisterExtension
    final Agent agent = new Agent();

    @Test
    void buildsReleaseAgainstItsOwnHeadersAndWinsOverCudaInEitherOrder() throws Exception {
        agent.khronos.standIn("v2022.09.30").standIn("v2024.10.24");
        agent.nvidia.standIn("12.1.1").component("12.1.1", "cuda_opencl", NvidiaLayout.LINUX, archive -> archive.file(
                        "include/CL/cl.h", "#error CUDA's")
                .file("lib/libOpenCL.so", "CUDA's")
                .file("lib/libOpenCL.so.1", "CUDA's"));
        agent.write("old/CL/cl.h", "#error the system's");
        agent.variables.putAll(Map.of("CPATH", agent.root + "/old", "CFLAGS", "--no-such-flag"));
        Toolchain openCl = agent.install("opencl@v2022.09.30");
        Toolchain cuda = agent.install("cuda@12.1", "opencl");

        agent.write("main.c", "#include <CL/cl.h>\n#include <stdio.h>\nint main() { puts(standInBuild()); }");
        String build = "cc -isystem \"$CUDA_PATH/include\" main.c -lOpenCL && ./a.out";
        assertThat(agent.sh(build, openCl, cuda)).isEqualTo("v2022.09.30 Release");
        assertThat(agent.sh(build, cuda, openCl)).isEqualTo("v2022.09.30 Release");
        assertThat(agent.sh(
                        "test -f \"$GPU_CI_OPENCL_LIBRARY\" -a -f \"$GPU_CI_OPENCL_INCLUDE/CL/cl.h\"; echo $GPU_CI_OPENCL_VERSION",
                        openCl))
                .isEqualTo("2022.09.30");
        assertThat(agent.plan(Agent.request("opencl@latest")).version()).isEqualTo("2024.10.24");
    }

    @Test
    void showsWhyABuildFailed() throws Exception {
        agent.khronos.standIn("v2022.09.30");
        agent.program("cmake", "echo 'No CMAKE_C_COMPILER could be found.'; exit 1");
        agent.assertRefused("opencl@v2022.09.30", "Building the Khronos loader failed", "C compiler");
        assertThat(agent.log).contains("No CMAKE_C_COMPILER could be found.");
    }

    @Test
    void namesWhatTheAgentOrTheSourceLacks() throws Exception {
        agent.assertRefused("opencl@v2022.09.31", "v2022.09.31.tar.gz was not found");
        agent.settings = agent.settings.withSources(List.of(Source.VENDOR, Source.CONDA_FORGE, Source.DISTRO));
        agent.variables.put("PATH", "");
        agent.assertRefused(
                "opencl@v2022.09.30", "needs cmake", "micromamba is not on PATH", "distro: it has no OpenCL");
        agent.assertRefused(Agent.request("opencl@latest", "pocl"), "not pocl");
    }
}
