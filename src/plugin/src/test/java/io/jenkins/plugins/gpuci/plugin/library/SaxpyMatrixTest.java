package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.FilePath;
import io.jenkins.plugins.gpuci.fixtures.Checkout;
import io.jenkins.plugins.gpuci.fixtures.FakeGpuMachine;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** Real compilers on real Jenkins. The cards are stand-ins, so the kernels run only where the machine has a driver. */
@Tag("toolchains")
class SaxpyMatrixTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    @Test
    void gpuPipelineBuildsTheExampleForTwoCudaVersionsAndHip() throws Exception {
        ToolchainConfiguration.get().setSources(List.of("conda-forge", "distro"));
        Path project = controller.newFolder();
        new FilePath(Checkout.root().resolve("examples/saxpy").toFile())
                .copyRecursiveTo(new FilePath(project.toFile()));
        Files.writeString(
                project.resolve("Jenkinsfile"),
                "@Library('gpu-ci') _\ngpuPipeline(cuda: ['12.1', '13'], rocm: ['5.2'])");
        controller.agent(
                "mixed", controller.newMachine().nvidia(FakeGpuMachine.H100, 1).amd(FakeGpuMachine.MI210, 1), 2);

        var run = controller
                .rule()
                .buildAndAssertSuccess(ProjectJobs.on(controller).create(project, "Jenkinsfile"));

        assertThat(JenkinsRule.getLog(run))
                .contains(
                        "CUDA compiler identification is NVIDIA 12.1.",
                        "CUDA compiler identification is NVIDIA 13.",
                        "-DCMAKE_HIP_ARCHITECTURES=gfx90a",
                        "Building HIP object");
        assertThat(ProjectJobs.tests(run))
                .hasSize(15)
                .contains(
                        "cuda-12_1 / host.reference: PASSED",
                        "cuda-13 / host.reference: PASSED",
                        "rocm-5_2 / host.reference: PASSED");
    }
}
