package io.jenkins.plugins.gpuci.plugin.library;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.Util;
import hudson.model.Result;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.gpuci.plugin.support.Controller;
import io.jenkins.plugins.gpuci.plugin.support.SaxpyExample;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainConfiguration;
import io.jenkins.plugins.gpuci.plugin.tools.settings.ToolchainMirror;
import java.io.File;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;

/** A real nvcc and CUDA runtime, in two agents' stores. The card is a stand-in. */
@Tag("toolchains")
@Timeout(600)
class CarriedCudaBuildTest {
    @RegisterExtension
    static final Controller controller = new Controller();

    private static final String PROJECT =
            """
            cmake_minimum_required(VERSION 3.21)
            project(carried CUDA)
            set(CMAKE_CUDA_RUNTIME_LIBRARY None)
            find_package(CUDAToolkit REQUIRED)
            add_library(kernel SHARED kernel.cu)
            target_link_libraries(kernel PRIVATE CUDA::cudart)
            add_executable(main main.cu)
            target_link_libraries(main kernel CUDA::cudart)
            enable_testing()
            add_test(NAME loads COMMAND ${CMAKE_COMMAND} -E env --unset=LD_LIBRARY_PATH $<TARGET_FILE:main>)
            """;

    @Test
    void testsPassOnceTheBuildersWorkspaceAndStoreAreDeleted() throws Exception {
        try (SaxpyExample cuda = new SaxpyExample(controller.newFolder())) {
            ToolchainConfiguration.get().setMirrors(List.of(new ToolchainMirror("cuda", cuda.mirrorUrl())));
            DumbSlave builder = controller.agent("builder", controller.newMachine(), 1);
            DumbSlave tester = controller.agent("tester", cuda.agentEnvironment(), 1);
            tester.getComputer().setAcceptingTasks(false);

            WorkflowRun run = ProjectJobs.on(controller)
                    .create(Map.of(
                            "Jenkinsfile",
                            "@Library('gpu-ci') _\ngpuPipeline(cuda: '%s', buildOn: 'builder')"
                                    .formatted(cuda.release()),
                            "CMakeLists.txt",
                            PROJECT,
                            "kernel.cu",
                            "__global__ void kernel() {}\n"
                                    + "int version() { int number = 0; cudaRuntimeGetVersion(&number); return number; }",
                            "main.cu",
                            "int version();\nint main() { version(); }"))
                    .scheduleBuild2(0)
                    .waitForStart();
            controller.rule().waitForMessage("[gpu-ci] Packed", run);
            Controller.await("the builder is released", builder.toComputer()::isIdle);
            builder.toComputer().disconnect(null).get();
            Util.deleteContentsRecursive(new File(builder.getRemoteFS()));
            tester.getComputer().setAcceptingTasks(true);

            controller
                    .rule()
                    .assertBuildStatus(Result.SUCCESS, controller.rule().waitForCompletion(run));
            assertThat(ProjectJobs.tests(run)).singleElement().asString().endsWith("loads: PASSED");
            assertThat(JenkinsRule.getLog(run))
                    .containsSubsequence("Running on builder", "Building CUDA object", "Running on tester", "Unpacked")
                    .doesNotContain("cannot move");
        }
    }
}
